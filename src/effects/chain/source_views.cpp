#include "effects/chain/source_views.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/limits.h"
#include "effects/ops/projection.h"

namespace retrofx::effects {
namespace {

using param::Setting;

Size region_size(const Setting& region) {
    const std::vector<Setting>& numbers = region.items();
    if (numbers.size() != 4) region.fail("a region is [x, y, width, height]");
    const auto side = [](const Setting& number) {
        if (number.animated().depends() != param::Depends::OnNothing) {
            number.fail("a region's width and height cannot be animated");
        }
        double pixels = number.number();
        if (!number.animated().is_known() && pixels > 0) pixels = std::max(std::round(pixels), 1.0);
        if (pixels < 1 || pixels > limits::kPictureSide || pixels != std::floor(pixels)) {
            number.fail(fmt::format("a region's width and height are whole numbers from 1 to {}",
                                    limits::kPictureSide));
        }
        return static_cast<int>(pixels);
    };
    return {side(numbers[2]), side(numbers[3])};
}

/// Draws the whole source, at its grid's size if `output` exceeds the size limit.
Picture draw_whole(const Source& source, const Builder& builder, Size output) {
    if (!limits::allows(output)) output = source.grid;
    const Drawn drawn = source.draw(builder, output);
    return {drawn.image, source.grid,  output, filter_of(builder.settings()),
            drawn.audio, drawn.footage};
}

Drawn draw_region(const Source& source, const Setting& region, const Builder& builder,
                  Size output) {
    const Size cells = region_size(region);
    const Signal corner = derive(
        [](double x, double y) {
            return Vec2{x, y};
        },
        builder.signal(region.items()[0]), builder.signal(region.items()[1]));
    const Vec2 first = corner.point_at(builder.clock().frames.begin);
    if (!corner.is_animated() && (first.x >= source.grid.width || first.y >= source.grid.height ||
                                  first.x <= -cells.width || first.y <= -cells.height)) {
        region.fail("this region lies outside its source, whose grid is " + to_string(source.grid));
    }
    const Picture whole = draw_whole(source, builder, scaled(source.grid, ratio(output, cells)));

    // An integer offset copies pixels exactly, which a packed image needs.
    const Vec2 scale = ratio(builder.size_of(whole), source.grid);
    const Vec2 at{first.x * scale.x, first.y * scale.y};
    if (!corner.is_animated() && at.x == std::floor(at.x) && at.y == std::floor(at.y)) {
        return {place(builder.graph(), whole.image, scaled(cells, scale),
                      {-static_cast<int>(at.x), -static_cast<int>(at.y)}),
                whole.audio, whole.footage};
    }

    const Quad quad = quad_of([&](Vec2 unit) {
        return derive(
            [unit, grid = to_vec2(source.grid), factor = ratio(output, cells)](Vec2 from) {
                return Vec2{(unit.x * grid.x - from.x) * factor.x,
                            (unit.y * grid.y - from.y) * factor.y};
            },
            corner);
    });
    return {Projection(quad, output, builder.clock().frames).fill(builder.graph(), whole),
            whole.audio, whole.footage};
}

Drawn draw_in_world(const Source& source, const Builder& builder, Size output) {
    const Camera& camera = builder.camera();
    const Quad quad = quad_of([&](Vec2 unit) {
        const Vec2 world{unit.x * source.grid.width, unit.y * source.grid.height};
        const auto on_screen = [=](FrameIndex frame) {
            const Vec2 uv = camera.to_uv(world, frame);
            return Vec2{uv.x * output.width, uv.y * output.height};
        };
        return camera.is_animated() ? Signal::animated(on_screen) : Signal(on_screen(0));
    });
    const Projection projection(quad, output, builder.clock().frames);
    const Size needed = smaller(projection.largest_size(), larger(source.grid, output));
    const Picture whole = draw_whole(source, builder, needed);
    return {projection.fill(builder.graph(), whole), whole.audio, whole.footage};
}

}  // namespace

param::Spec region_spec() {
    return param::list("region", param::number("", {.min = -param::kFar, .max = param::kFar}, ""),
                       "The part of the source to use, in its grid pixels. It is cut before the "
                       "effects. x and y can be animated.")
        .in_pixels(param::Unit::Box);
}

Source cut_to_region(const Source& source, const Setting& region) {
    const Size cells = region_size(region);
    if (!limits::allows(cells)) region.fail("this region is larger than a picture can be");
    Source part = source;
    part.size = scaled(cells, ratio(source.size, source.grid));
    part.grid = cells;
    part.takes_canvas = false;
    part.draw = [source, &region](const Builder& builder, Size output) {
        return draw_region(source, region, builder, output);
    };
    return part;
}

Source seen_by_camera(const Source& source, const Canvas& canvas) {
    Source view = source;
    view.size = view.grid = canvas.is_set ? canvas.size : source.grid;
    view.takes_canvas = canvas.is_set;
    view.world_scale = canvas.world_scale;
    view.draw = [source](const Builder& builder, Size output) {
        return draw_in_world(source, builder, output);
    };
    return view;
}

}  // namespace retrofx::effects
