#include <algorithm>
#include <bit>
#include <numbers>

#include "effects/ops/blur.h"
#include "effects/world/occluders.h"
#include "effects/world/raster.h"
#include "geom/shadow.h"

namespace retrofx::effects {
namespace {

using geom::Box;

constexpr double kUnlimited = 1e12;

/// Paints a mask that is 1 where the viewer cannot see.
struct Shadows {
    Occluders occluders;
    Camera camera;
    Size size;
    Signal viewer;
    Signal radius;
    std::optional<Signal> map_texels;
    bool hides_occluders = true;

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
        for (const geom::Edge& edge : casting_edges(frame, view.bounds())) {
            geom::append_shadow(edge, eye, view, triangles);
        }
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
                geom::append_inside(outline, view, triangles);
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
                    .hides_occluders = builder["hide_occluders"].flag()};
    if (builder["method"].text() == "light") shadows.map_texels = builder.signal("resolution");
    warn_if_walled_in(builder, shadows);

    const ImageId mask = builder.graph().add({
        .label = "shadows",
        .size = shadows.size,
        .alpha_mode = AlphaMode::Opaque,
        .format = PixelFormat::Gray8,
        .work = painted_feed(shadows, shadows.is_animated()),
    });

    graph::Stage stage{.shader = "effects/world/vision.glsl",
                       .uniforms = uniforms_of(builder, shadows),
                       .stays_in_range = true};
    const Signal sigma = derive([](double width) { return width / 2; }, builder.signal("softness"));
    if (sigma.is_always(0)) {
        stage.prelude = "#define SHADOW mask_color().r\n";
        stage.inputs = {{"mask", mask, Access::Pixel}};
    } else {
        stage.prelude = "#define SHADOW mask_color(uv).r\n";
        stage.inputs = {
            {"mask", blurred(builder, picture.with(mask), {.sigma = sigma}), Access::Texture}};
    }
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
