#include <algorithm>
#include <bit>
#include <numbers>

#include "base/budget.h"
#include "effects/ops/blur.h"
#include "effects/world/occluders.h"
#include "effects/world/raster.h"
#include "geom/shadow.h"

namespace retrofx::effects {
namespace {

using geom::Box;

constexpr double kUnlimited = 1e12;

/// The longer side of the map of explored places, in pixels.
constexpr double kMemorySide = 384;

/// Paints a mask that is 1 where the viewer cannot see.
struct Shadows {
    Occluders occluders;
    Camera camera;
    Size size;
    Signal viewer;
    Signal radius;
    std::optional<Signal> map_texels;
    bool hides_occluders = true;
    double wall_depth = 0;

    /// The shadow starts `wall_depth` further along each line of sight. That is a curve, so an edge
    /// that spans a wide angle is bisected.
    void append_shadow(const geom::Edge& edge, Vec2 eye, const geom::View& view,
                       geom::Triangles& triangles, int splits_left = 5) const {
        constexpr double kMinCosine = 0.99;
        const double to_a = length(edge.a - eye) + 1e-9;
        const double to_b = length(edge.b - eye) + 1e-9;
        if (wall_depth > 0 && splits_left > 0 &&
            dot(edge.a - eye, edge.b - eye) < kMinCosine * to_a * to_b) {
            const Vec2 middle = edge.a + (edge.b - edge.a) * (to_a / (to_a + to_b));
            append_shadow({edge.a, middle}, eye, view, triangles, splits_left - 1);
            append_shadow({middle, edge.b}, eye, view, triangles, splits_left - 1);
            return;
        }
        geom::append_shadow({edge.a + (edge.a - eye) * (wall_depth / to_a),
                             edge.b + (edge.b - eye) * (wall_depth / to_b)},
                            eye, view, triangles);
    }

    bool is_animated() const {
        return occluders.is_animated() || camera.is_animated() || viewer.is_animated() ||
               radius.is_animated() || (map_texels && map_texels->is_animated());
    }

    std::vector<geom::Edge> casting_edges(FrameIndex frame, const Box& picture) const {
        const Vec2 eye = viewer.point_at(frame);
        const double reach = radius.number_at(frame);
        const Box in_reach = Box{eye, eye}.grown(reach);
        if (map_texels) {
            return geom::through_shadow_map(
                occluders.edges(frame, [&](const Box& box) { return box.meets(in_reach); }), eye,
                reach, static_cast<int>(map_texels->number_at(frame)));
        }
        return occluders.edges(frame, [&](const Box& box) {
            return box.meets(in_reach) && geom::can_shade(box, eye, picture);
        });
    }

    Image operator()(FrameIndex frame) const {
        const geom::View view = view_of(camera, size, frame);
        const Vec2 eye = viewer.point_at(frame);
        geom::Triangles triangles;
        for (const geom::Edge& edge : casting_edges(frame, view.bounds()))
            append_shadow(edge, eye, view, triangles);
        geom::Coverage hidden(size);
        hidden.add(triangles);
        triangles.clear();

        // Seen from outside, an occluder's own edges already hide its inside.
        const Box filled = hides_occluders ? Box{eye, eye}.grown(1e-3) : view.bounds();
        occluders.visit(
            frame, [&](const Box& box) { return box.meets(filled); },
            [&](const geom::Outline& outline) {
                // A shadow map leaks light into walls, and that look is kept on purpose.
                if (map_texels && hides_occluders && !outline.contains(eye)) return;
                const bool is_buried = hides_occluders && outline.is_part && outline.contains(eye);
                geom::append_inside(is_buried ? geom::Outline{view.bounds().corners()} : outline,
                                    view, triangles);
            });
        hides_occluders ? hidden.add(triangles) : hidden.remove(triangles);

        Image mask = Image::cleared(size, PixelFormat::Gray8);
        hidden.drain([&](const geom::Span& span) {
            const int level =
                (255 * std::popcount(span.samples) + geom::kSamples / 2) / geom::kSamples;
            std::fill_n(mask.row(span.start.y) + span.start.x, span.length,
                        static_cast<std::uint8_t>(level));
        });
        return mask;
    }
};

Signal radius_of(const Builder& builder) {
    if (builder["radius"].has_value()) return builder.signal("radius");
    const bool has_other_limits = builder["occluders"].is_given || builder["cone"].is_given;
    if (has_other_limits && builder["method"].text() == "quads") return kUnlimited;
    const double half_diagonal = length(to_vec2(builder.camera().view)) / 2;
    return derive([=](double zoom) { return half_diagonal / zoom; }, builder.camera().zoom);
}

void warn_if_walled_in(const Builder& builder, const Shadows& shadows) {
    const FrameIndex first = builder.clock().frames.begin;
    const Vec2 eye = shadows.viewer.point_at(first);
    bool is_inside = false;
    shadows.occluders.visit(
        first,
        [&](const Box& box) {
            return box.meets({eye, eye});
        },
        [&](const geom::Outline& outline) { is_inside |= outline.contains(eye); });
    if (is_inside && shadows.hides_occluders) {
        builder.warn(
            R"(the viewer starts inside an occluder, and sees nothing; a room is a "wall")");
    }
}

/// Shader coordinates are relative to the viewer, which keeps them small enough for floats.
std::vector<graph::Uniform> uniforms_of(const Builder& builder, const Shadows& shadows) {
    const Camera& camera = shadows.camera;
    const auto radians = [](double degrees) { return degrees * std::numbers::pi / 180; };
    const param::Setting& cone = builder["cone"];
    return {
        {"centre", Type::Vec2,
         derive([](Vec2 at, Vec2 eye) { return at - eye; }, camera.position, shadows.viewer)},
        {"extent", Type::Vec2,
         derive([view = camera.view](double zoom) { return to_vec2(view) * (1 / zoom); },
                camera.zoom)},
        {"radius", Type::Float, shadows.radius},
        {"facing", Type::Vec2,
         derive(
             [=](double degrees) {
                 return rotated({1, 0}, radians(degrees));
             },
             builder.signal(cone["direction"]))},
        graph::flag("has_radius", !shadows.radius.is_always(kUnlimited)),
        graph::flag("has_cone", !builder.signal(cone["angle"]).is_always(360)),
    };
}

ImageId add_shadows(const Builder& builder, const Shadows& shadows) {
    return builder.graph().add({
        .label = "shadows",
        .size = shadows.size,
        .alpha_mode = AlphaMode::Opaque,
        .format = PixelFormat::Gray8,
        .work = painted_feed(shadows, shadows.is_animated()),
    });
}

/// A fixed camera that shows all that the chain's camera ever does.
Camera overview_of(const Camera& camera, FrameRange frames) {
    Budget::spend(Cost::SummedFrames, frames.count());
    Vec2 low = camera.position.point_at(frames.begin);
    Vec2 high = low;
    for (FrameIndex frame = frames.begin; frame < frames.end; ++frame) {
        const Vec2 centre = camera.position.point_at(frame);
        const Vec2 reach = to_vec2(camera.view) * (0.5 / camera.zoom.number_at(frame));
        low = {std::min(low.x, centre.x - reach.x), std::min(low.y, centre.y - reach.y)};
        high = {std::max(high.x, centre.x + reach.x), std::max(high.y, centre.y + reach.y)};
    }
    const Vec2 extent = high - low;
    const double zoom = kMemorySide / std::max(extent.x, extent.y);
    return {.view = scaled({1, 1}, extent * zoom), .position = (low + high) * 0.5, .zoom = zoom};
}

/// Adds a map of the most that each place has been seen so far, and the uniforms that place it.
void add_memory(const Builder& builder, Shadows shadows, graph::Stage& stage) {
    const Camera map = overview_of(builder.camera(), builder.clock().frames);
    shadows.camera = map;
    shadows.size = map.view;
    const ImageId before = builder.graph().add(
        {"explored", map.view, AlphaMode::Data, PixelFormat::Rgba8, graph::History{}});
    const ImageId explored =
        builder.add(map.view, AlphaMode::Data,
                    {.shader = "effects/world/vision.glsl",
                     .prelude = "#define SHADOW mask_color().r\n#define IS_MAP\n",
                     .inputs = {{"mask", add_shadows(builder, shadows)}, {"before", before}},
                     .uniforms = uniforms_of(builder, shadows),
                     .texelwise = true});
    builder.graph().keep_for_next_frame(before, explored);

    const Vec2 per_world_pixel = ratio({1, 1}, map.view) * map.zoom.number_at(0);
    stage.prelude += "#define HAS_MEMORY\n";
    stage.inputs.push_back({"explored", explored, Access::Texture});
    stage.uniforms.push_back({"map_scale", Type::Vec2, per_world_pixel});
    stage.uniforms.push_back(
        {"on_map", Type::Vec2,
         derive([map](Vec2 eye) { return map.to_uv(eye, 0); }, shadows.viewer)});
}

Picture build_vision(const Builder& builder, const Picture& input) {
    if (builder.camera().view == Size{}) {
        builder.settings().fail(R"(put "vision" before "crop", or its shadows will be misplaced)");
    }
    const Picture picture = builder.at_output(input);
    Shadows shadows{.occluders = {builder, builder["occluders"]},
                    .camera = builder.camera(),
                    .size = picture.output,
                    .viewer = builder.signal_or("viewer", builder.camera().position),
                    .radius = radius_of(builder),
                    .hides_occluders = builder["hide_occluders"].flag(),
                    .wall_depth = builder["wall_depth"].number()};
    if (builder["method"].text() == "light") shadows.map_texels = builder.signal("resolution");
    warn_if_walled_in(builder, shadows);

    graph::Stage stage{.shader = "effects/world/vision.glsl",
                       .uniforms = uniforms_of(builder, shadows),
                       .stays_in_range = true};
    const Signal sigma = derive([](double width) { return width / 2; }, builder.signal("softness"));
    if (sigma.is_always(0)) {
        stage.prelude = "#define SHADOW mask_color().r\n";
        stage.inputs = {{"mask", add_shadows(builder, shadows), Access::Pixel}};
    } else {
        // A mask that is blurred anyway can be painted smaller.
        const double sigma_px =
            sigma.is_animated() ? 0 : sigma.number_at(0) * ratio(picture.output, picture.grid).y;
        shadows.size =
            scaled(picture.output, Vec2{1, 1} * (1 / std::clamp(std::floor(sigma_px), 1.0, 4.0)));
        stage.prelude = "#define SHADOW mask_color(mask_uv).r\n";
        stage.inputs = {
            {"mask",
             blurred(builder, picture.with(add_shadows(builder, shadows)), {.sigma = sigma}),
             Access::Texture}};
    }
    if (!builder.signal("memory").is_always(0)) add_memory(builder, shadows, stage);
    return builder.apply(picture, Access::Pixel, std::move(stage));
}

}  // namespace

EffectSpec vision_effect() {
    const param::Table cone{
        param::number("angle", {360, 0, 360}, "The cone's full angle, in degrees."),
        param::number("direction", {0, -param::kFar, param::kFar},
                      "The view direction, in degrees: 0 is right and 90 is down."),
        param::number("fade", {0, 0, 180},
                      "The width of the fade inside each side of the cone, in degrees."),
    };
    return {
        {.name = "vision",
         .summary = "Hides what a character cannot see in a 2D world.",
         .details = "Points and the radius are in world pixels, under the chain's `camera`.",
         .example = R"({"type": "vision", "viewer": [20, 16], "occluders": [
                          [[26, 8], [34, 12], [28, 20]], {"wall": [[6, 24], [14, 28], [22, 26]]}]})",
         .params =
             {
                 param::point("viewer", std::nullopt,
                              "The viewer's position, in world pixels. The default is the "
                              "picture's centre.")
                     .in_pixels(param::Unit::World),
                 Occluders::spec("What blocks sight: polygons, open walls and Tiled maps."),
                 param::color("hidden_color", "black",
                              "The colour of hidden areas. A translucent colour dims them."),
                 param::flag("hide_occluders", true,
                             "Hides the inside of each occluder. `false` shows it, even in "
                             "another's shadow."),
                 param::number(
                     "radius", {.min = 0, .max = param::kFar},
                     "The sight distance, in world pixels. The default is unlimited, or half the "
                     "picture's diagonal with `light` or with neither occluders nor a cone.")
                     .in_pixels(param::Unit::World),
                 param::number("falloff", {0.5, 0, 1},
                               "The outer share of the radius over which sight fades."),
                 param::object("cone", cone, "Limits sight to one direction."),
                 param::number("softness", {0, 0, 200},
                               "Blurs the shadows' edges, by about this many grid pixels each way.")
                     .in_pixels(),
                 param::number("wall_depth", {0, 0, 10000},
                               "How far sight reaches into an occluder, in world pixels, so that "
                               "the faces that are seen are lit. A thinner wall leaks.")
                     .in_pixels(param::Unit::World)
                     .constant(),
                 param::number("memory", {0, 0, 1},
                               "How brightly places that have been seen still show. In a loop, "
                               "that includes the previous lap."),
                 param::choice("method", {"quads", "light"},
                               "The shadow algorithm. `quads` is exact. `light` imitates a game "
                               "engine's point light with a shadow map."),
                 param::integer("resolution", {512, 4, 16384},
                                "The size of `light`'s shadow map, in texels. Below about 200, "
                                "shadows look blocky."),
             }},
        build_vision,
    };
}

}  // namespace retrofx::effects
