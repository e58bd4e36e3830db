#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "effects/chain/chain.h"
#include "effects/chain/effect_list.h"
#include "effects/chain/source_views.h"
#include "effects/ops/placement.h"
#include "media/audio/graph.h"
#include "scene/fit.h"

namespace retrofx::effects {
namespace {

/// A rectangle in fractional pixels.
struct Box {
    Vec2 corner;
    Vec2 size;

    Box times(Vec2 factor) const { return {corner * factor, size * factor}; }
    Offset whole_corner() const {
        return {static_cast<int>(std::lround(corner.x)), static_cast<int>(std::lround(corner.y))};
    }
    Size whole_size() const { return scaled({1, 1}, size); }
    bool is_whole() const {
        const auto near_whole = [](double x) { return std::abs(x - std::round(x)) < 1e-6; };
        return std::ranges::all_of(std::array{corner.x, corner.y, size.x, size.y}, near_whole);
    }
};

/// Returns the quad as a rectangle if it is static and axis-aligned.
std::optional<Box> upright_box(const Quad& quad) {
    if (std::ranges::any_of(quad, &Signal::is_animated)) return std::nullopt;
    const Box box{quad[0].point_at(0), quad[2].point_at(0) - quad[0].point_at(0)};
    const double skew = length(quad[1].point_at(0) - box.corner - Vec2{box.size.x, 0}) +
                        length(quad[3].point_at(0) - box.corner - Vec2{0, box.size.y});
    if (skew > 1e-6 || box.size.x < 1 || box.size.y < 1) return std::nullopt;
    return box;
}

/// A layer that starts late has no lead-in, because a loop's crossfade does not include it.
Canvas canvas_of(const Builder& builder, const Clock& clock) {
    Canvas canvas = builder.canvas();
    if (clock.start > 0) canvas.lead_seconds = 0;
    return canvas;
}

/// Sets the part of a covering layer that is in the frame, so that its text can keep to that part.
/// A layer may slide in or out, so only its middle and last frames count, and only if much of it
/// shows.
void set_visible_part(Canvas& canvas, const Builder& builder, Size grid) {
    constexpr double kMinShown = 0.35;
    canvas.visible_from = {0, 0};
    canvas.visible_until = {1, 1};
    if (!canvas.is_reshaped || builder["size"].has_value()) return;
    const Quad quad = corners_of(builder, grid, grid);
    const FrameRange frames = builder.clock().frames;
    for (const FrameIndex frame : {frames.begin + frames.count() / 2, frames.end - 1}) {
        const Vec2 corner = quad[0].point_at(frame);
        const Vec2 extent = quad[2].point_at(frame) - corner;
        for (const auto axis : {&Vec2::x, &Vec2::y}) {
            if (extent.*axis < 1) continue;
            const double from = std::max(canvas.visible_from.*axis, -(corner.*axis) / extent.*axis);
            const double until =
                std::min(canvas.visible_until.*axis, (to_vec2(grid) - corner).*axis / extent.*axis);
            if (until - from < kMinShown) continue;
            canvas.visible_from.*axis = from;
            canvas.visible_until.*axis = until;
        }
    }
}

Picture masked(const Builder& builder, const Clock& clock, const Chain& own, const Picture& layer) {
    if (!builder["mask"].has_value()) return layer;
    Canvas canvas = canvas_of(builder, clock);
    canvas.size = layer.grid;
    canvas.world_scale = own.source().world_scale;
    canvas.is_data = true;
    const Chain chain = Chain::of_source(builder["mask"], canvas, builder.scene());
    const Picture mask = chain.draw(builder.scene(), clock, hash_text(builder.seed(), "mask"),
                                    chain.size(), layer.output);

    const Size size =
        builder.size_of(layer) == builder.size_of(mask) ? builder.size_of(layer) : layer.output;
    graph::Graph& graph = builder.graph();
    return layer.with(
        builder.add(size, AlphaMode::Transparent,
                    {.shader = "effects/geometry/layer_mask.glsl",
                     .inputs = {{"input", resample(graph, layer.image, size, layer.filter)},
                                {"mask", resample(graph, mask.image, size, mask.filter)}},
                     .stays_in_range = true}));
}

Picture blended(const Builder& builder, const Picture& below, const Placed& layer) {
    return builder.apply(below, Access::Pixel,
                         {.shader = "effects/geometry/layer.glsl",
                          .inputs = {{"layer", layer.image, Access::Pixel, layer.offset}}});
}

/// `box` is in the grid pixels of `input`.
Picture blend_upright(const Builder& builder, const Picture& input, const Picture& layer,
                      const Box& box) {
    // Pixel art that lines up with the pixels below is blended before upscaling.
    Picture below = builder.at_most_output(input);
    const Box at_hand = box.times(ratio(builder.size_of(below), input.grid));
    const Vec2 repeats = ratio(at_hand.whole_size(), builder.size_of(layer));
    const bool loses_nothing = at_hand.is_whole() && Box{{}, repeats}.is_whole() &&
                               repeats.x >= 1 && repeats.y >= 1 && layer.filter == input.filter;
    if (!loses_nothing) below = builder.at_output(input);

    const Box shown = box.times(ratio(builder.size_of(below), input.grid));
    return blended(builder, below,
                   {resample(builder.graph(), layer.image, shown.whole_size(), layer.filter),
                    shown.whole_corner()});
}

Picture build_layer(const Builder& builder, const Picture& input) {
    const Clock clock = clock_of_effect(builder.settings(), builder.clock());
    Canvas canvas = canvas_of(builder, clock);
    canvas.below = input.grid;
    set_visible_part(canvas, builder, input.grid);
    const Chain chain(builder.settings(), canvas, builder.scene());
    const bool is_fitted =
        (builder["source"]["fit"].is_given || builder["source"]["focus"].is_given) &&
        !builder["size"].has_value();
    const bool covers = chain.takes_canvas() || is_fitted;
    const Size shape = covers ? builder.canvas().size : chain.size();
    Size extent = covers ? input.grid : shape;
    if (canvas.is_reshaped && smaller(extent, input.grid) != extent) {
        extent = fit_source("contain", extent, extent, input.grid).shown;
    }
    const Quad quad = corners_of(builder, extent, input.grid);

    const Projection projection = projection_onto(input, quad, builder.clock());
    if (!projection.ever_shows()) builder.warn("this layer is always outside the picture");
    if (!projection.ever_shows() || builder.signal("opacity").is_always(0)) return input;

    // A layer much larger than the picture is drawn smaller, and only its visible area is upscaled.
    const Size largest = projection.largest_size();
    const Size max = larger(scaled(input.output, {1.5, 1.5}), shape);
    const Size size = smaller(largest, limits::allows(max) ? max : input.output);
    const Picture layer = masked(builder, clock, chain,
                                 chain.draw(builder.scene(), clock, builder.seed(), shape, size));

    const std::optional<Box> box = upright_box(quad);
    Picture result = box && size == largest ? blend_upright(builder, input, layer, *box)
                                            : blended(builder, builder.at_output(input),
                                                      projection.draw(builder.graph(), layer));
    result.audio = media::mixed({input.audio, layer.audio});
    result.footage = input.footage;
    std::ranges::copy(layer.footage.clips, std::back_inserter(result.footage.clips));
    return result;
}

}  // namespace

EffectSpec layer_effect() {
    const param::Table own{
        param::choice(
            "blend", {"normal", "add", "screen", "multiply"},
            "The blend mode. With `add` and `screen`, black leaves the picture below unchanged."),
        param::number("opacity", {1, 0, 1}, "The layer's opacity; 0 hides it."),
    };
    const param::Table cutting{
        region_spec(),
        param::source(
            "mask",
            "A source stretched over the layer. The layer is hidden where the mask is dark."),
        param::choice("mask_channel", {"luma", "alpha", "red", "green", "blue"},
                      "The mask channel to use."),
        param::flag("mask_invert", false, "Hides the layer where the mask is bright."),
    };
    return {
        {.name = "layer",
         .summary = "Draws another chain over the picture.",
         .details = "The layer's size is measured in grid pixels of the picture below. A source "
                    "with no size of its own, or with a `fit`, covers that picture. Time inside "
                    "the layer starts at its `from`.",
         .example = R"({"type": "layer", "source": {"type": "test_card"}, "scale": 0.4,
                        "rotation": "10 + 20 * t", "blend": "screen"})",
         .params = Chain::params() + own + placement_params() + cutting},
        build_layer,
    };
}

}  // namespace retrofx::effects
