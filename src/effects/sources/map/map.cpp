#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "effects/ops/projection.h"
#include "effects/sources/map/map_painter.h"
#include "effects/world/occluders.h"
#include "effects/world/raster.h"
#include "media/read/text_kind.h"

namespace retrofx::effects {
namespace {

/// A map with a longer side is not shown whole, and a wider view is painted at a lower resolution.
constexpr int kMaxPaintedSide = 4096;

/// The image that a map is painted on. It follows the camera by whole world pixels, so that tiles
/// are copied exactly, and the rest of the camera's motion is left to the source's "filter".
struct MapWindow {
    Camera camera;
    Size size;
    double margin = 0;  ///< The pixels outside the view, for a filter to read.

    MapPainter::View at(FrameIndex frame) const {
        const geom::Box shown = view_of(camera, camera.view, frame).bounds();
        const Vec2 extent = shown.high - shown.low;
        const double scale = std::min({1.0, (size.width - 3 * margin) / extent.x + 1e-9,
                                       (size.height - 3 * margin) / extent.y + 1e-9});
        return {.size = size,
                .corner = (Vec2{std::floor(shown.low.x * scale), std::floor(shown.low.y * scale)} -
                           Vec2{margin, margin}) *
                          (1 / scale),
                .scale = scale};
    }
};

bool is_on_whole_pixels(const Camera& camera) {
    const Vec2 corner = view_of(camera, camera.view, 0).bounds().low;
    return !camera.is_animated() && camera.zoom.is_always(1) &&
           corner == Vec2{std::floor(corner.x), std::floor(corner.y)};
}

ImageId draw_map(const Builder& builder, const std::shared_ptr<const MapPainter>& painter,
                 bool shows_whole, Size output) {
    const Camera& camera = builder.camera();
    const bool is_exact = is_on_whole_pixels(camera);
    const double widest =
        builder.clock().largest(derive([](double zoom) { return 1 / zoom; }, camera.zoom));
    const auto side = [&](int view) {
        return static_cast<int>(
                   std::min(std::ceil(view * widest), 1.0 * std::max(view, kMaxPaintedSide))) +
               3;
    };
    const MapWindow window{
        camera, is_exact ? camera.view : Size{side(camera.view.width), side(camera.view.height)},
        is_exact ? 0.0 : 1.0};

    std::map<double, Signal> cycles;
    for (const double period : painter->periods())
        cycles[period] = builder.clock().cycles(1000 / period);
    const auto paint = [=, has_parallax = !shows_whole || !is_exact](FrameIndex frame) {
        MapPainter::View view = window.at(frame);
        if (has_parallax) view.centre = window.camera.position.point_at(frame);
        view.phase = [&](double period) {
            const double done = cycles.at(period).number_at(frame) + kTimeSlack;
            return done - std::floor(done);
        };
        return painter->paint(view);
    };
    const ImageId painted = over_background(
        builder, window.size, painted_feed(paint, camera.is_animated() || !cycles.empty()));
    if (is_exact) return painted;

    const Quad quad = quad_of([&](Vec2 unit) {
        const auto on_screen = [=](FrameIndex frame) {
            const MapPainter::View view = window.at(frame);
            return window.camera.to_uv(view.corner + unit * to_vec2(view.size) * (1 / view.scale),
                                       frame) *
                   to_vec2(output);
        };
        return camera.is_animated() ? Signal::animated(on_screen) : Signal(on_screen(0));
    });
    const Projection projection(quad, output, builder.clock().frames);
    return projection.fill(builder.graph(),
                           {painted, window.size, larger(window.size, projection.largest_size()),
                            filter_of(builder.settings())});
}

Source open_map(const param::Setting& settings, const Canvas& canvas, Scene& scene) {
    if (settings["fit"].text() == "world")
        settings["fit"].fail("a map is in the camera's world already; remove this key");
    const param::Setting& path = settings["path"];
    tiled::Map map = read_map(path, settings["layers"].items(), tiled::Purpose::Art, scene);
    const auto painter =
        path.location.blame([&] { return std::make_shared<const MapPainter>(std::move(map)); });

    const geom::Box bounds = painter->map().bounds;
    const bool has_area = bounds.low.x < bounds.high.x && bounds.low.y < bounds.high.y;
    const Vec2 corner =
        has_area ? Vec2{std::floor(bounds.low.x), std::floor(bounds.low.y)} : Vec2{};
    const Vec2 extent = Vec2{std::ceil(bounds.high.x), std::ceil(bounds.high.y)} - corner;
    const bool is_large = has_area && std::max(extent.x, extent.y) > kMaxPaintedSide;
    const bool shows_whole = has_area && !is_large && !canvas.is_set;
    if (is_large && !canvas.is_set) {
        scene.state({.key = "size",
                     .value = to_string(canvas.size),
                     .message = fmt::format("Showed {} of a map of {}x{} pixels",
                                            to_string(canvas.size), extent.x, extent.y),
                     .flag = "--set size=WxH"});
    }

    const auto draw = [=](const Builder& builder, Size output) {
        return draw_map(builder, painter, shows_whole, output);
    };
    const Size whole = shows_whole ? scaled({1, 1}, extent) : Size{};
    Source source = shows_whole ? Source{.size = whole, .grid = whole, .draw = draw}
                                : Source::on_canvas(canvas, draw);
    source.has_true_grid = true;
    source.world_corner = corner;
    return source;
}

}  // namespace

SourceSpec map_source() {
    return {
        .entry = {.name = "map",
                  .summary =
                      "The art of an orthogonal [Tiled map](maps.md), in the camera's world.",
                  .details = "Without a `size` in its chain, it has the whole map's size.",
                  .example = R"({"type": "map", "path": "level.tmx"})",
                  .params = {param::path("path", "A .tmx or .tmj file.").required(),
                             param::list("layers", param::text("", nullptr, ""),
                                         "The layers or groups to draw, even if they are hidden. "
                                         "The default is all visible ones."),
                             param::color("background", "#0000", "The background colour.")}},
        .open = open_map,
        .claims_path =
            [](const std::filesystem::path& path) {
                return media::text_kind(path) == media::TextKind::Map;
            },
    };
}

}  // namespace retrofx::effects
