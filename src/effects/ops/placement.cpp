#include "effects/ops/placement.h"

#include <algorithm>
#include <numbers>

namespace retrofx::effects {
namespace {

using param::Setting;

Quad written_quad(const Builder& builder) {
    const Setting& written = builder["quad"];
    if (written.items().size() != 4) written.fail("a quad has four corners");
    for (const char* key : {"position", "anchor", "scale", "stretch", "rotation"}) {
        if (builder[key].is_given)
            builder[key].fail(quote(key) + R"( cannot be used with a "quad")");
    }
    Quad quad;
    for (std::size_t i = 0; i < quad.size(); ++i) quad[i] = builder.signal(written.items()[i]);
    if (std::ranges::none_of(quad, &Signal::is_animated) && !is_convex(quad, 0)) {
        written.fail(
            "these corners cross or fold in; list them as top left, top right, bottom "
            "right, bottom left");
    }
    return quad;
}

}  // namespace

param::Table placement_params() {
    return {
        param::point("position", std::nullopt,
                     "The anchor's position, in grid pixels. The default is the same relative "
                     "point of the picture below.")
            .in_pixels(),
        param::point("anchor", Vec2{0.5, 0.5},
                     "The pivot for position, scale and rotation, from [0, 0] at the top left to "
                     "[1, 1] at the bottom right.")
            .as_share(),
        param::number("scale", {1, 0, 1000}, "The scale factor; 2 doubles the size."),
        param::point("stretch", Vec2{1, 1}, "An extra scale factor for each axis; -1 mirrors."),
        param::number("rotation", {0, -param::kFar, param::kFar},
                      "The clockwise rotation, in degrees."),
        param::list("quad", param::point("", std::nullopt, "").in_pixels(),
                    "The top left, top right, bottom right and bottom left corners, in grid "
                    "pixels, for a perspective mapping. It replaces the five keys above."),
    };
}

Quad corners_of(const Builder& builder, Size extent, Size grid) {
    if (builder["quad"].is_given) return written_quad(builder);
    const Signal anchor = builder.signal("anchor");
    Signal position = builder.signal_or(
        "position", derive([grid](Vec2 share) { return share * to_vec2(grid); }, anchor));
    if (builder["position"].has_value() &&
        builder["position"].animated().measures() == param::Measures::Nothing) {
        position =
            derive([kept = builder.canvas().kept_share](Vec2 at) { return at * kept; }, position);
    }
    return quad_of([&](Vec2 unit) {
        return derive(
            [=](Vec2 at, Vec2 pivot, double scale, Vec2 stretch, double degrees) {
                const Vec2 arm = (unit - pivot) * to_vec2(extent) * stretch * scale;
                return at + rotated(arm, degrees * std::numbers::pi / 180);
            },
            position, anchor, builder.signal("scale"), builder.signal("stretch"),
            builder.signal("rotation"));
    });
}

Projection projection_onto(const Picture& picture, Quad quad, const Clock& clock) {
    const Vec2 to_output = ratio(picture.output, picture.grid);
    for (Signal& corner : quad) {
        corner = derive([to_output](Vec2 at) { return at * to_output; }, corner);
    }
    return {std::move(quad), picture.output, clock.frames};
}

}  // namespace retrofx::effects
