#include "effects/chain/layout/fitting.h"

#include <algorithm>
#include <cmath>

#include "effects/ops/blur.h"
#include "scene/fit.h"

namespace retrofx::effects {
namespace {

/// The blur's standard deviation, as a fraction of the output's longer side.
constexpr double kBackdropSigma = 0.025;

Picture reframed(const Picture& picture, ImageId image, Size grid, Size output) {
    Picture result = picture.with(image);
    result.grid = grid;
    result.output = output;
    return result;
}

/// Moves in whole pixels, so that pixel art stays on its grid.
ImageId around_focus(const Builder& source, ImageId image, Size kept) {
    const graph::Node node = source.graph()[image];
    const Signal corner = derive(
        [whole = to_vec2(node.size), part = to_vec2(kept)](Vec2 focus) {
            const Vec2 wanted = focus * whole - part * 0.5;
            return Vec2{std::clamp(std::round(wanted.x), 0.0, whole.x - part.x),
                        std::clamp(std::round(wanted.y), 0.0, whole.y - part.y)};
        },
        source.signal("focus"));
    if (!corner.is_animated()) {
        const Vec2 at = corner.point_at(0);
        return place(source.graph(), image, kept,
                     {-static_cast<int>(at.x), -static_cast<int>(at.y)});
    }
    return source.add(kept, node.alpha_mode,
                      {.shader = "core/pan.glsl",
                       .inputs = {{"input", image, Access::Texture}},
                       .uniforms = {{"corner", Type::Vec2, corner}},
                       .texelwise = true,
                       .stays_in_range = true});
}

Picture middle_of(graph::Graph& graph, const Picture& picture, Size cells, Size shown) {
    const Size size = graph[picture.image].size;
    const Size kept = scaled(size, ratio(cells, picture.grid));
    return reframed(picture, place(graph, picture.image, kept, centred(size, kept)), cells, shown);
}

}  // namespace

Picture cropped_to_cells(const Builder& source, const Picture& picture, Size cells, Size shown) {
    if (cells == picture.grid || !source["focus"].has_value()) {
        return middle_of(source.graph(), picture, cells, shown);
    }
    const Size kept = scaled(source.size_of(picture), ratio(cells, picture.grid));
    return reframed(picture, around_focus(source, picture.image, kept), cells, shown);
}

Picture padded(const Builder& source, const Picture& picture, Size size) {
    if (picture.output == size) return picture;
    return reframed(
        picture,
        place(source.graph(), source.at_output(picture).image, size, centred(picture.output, size)),
        scaled(picture.grid, ratio(size, picture.output)), size);
}

Picture padded_with_blur(const Builder& source, const Picture& picture, Size size) {
    if (picture.output == size) return picture;
    const Size cells = fit_source("cover", picture.output, picture.grid, size).cells;
    const ImageId backdrop =
        blurred(source, middle_of(source.graph(), source.at_most_output(picture), cells, size),
                {.sigma = kBackdropSigma * std::max(cells.width, cells.height)});
    const Offset corner = centred(picture.output, size);
    const ImageId filled =
        source.add(size, source.alpha_mode_of(picture),
                   {.shader = "core/backdrop.glsl",
                    .inputs = {{"input", source.at_output(picture).image, Access::Pixel, corner},
                               {"backdrop", backdrop, Access::Texture}},
                    .uniforms = {{"corner", Type::Vec2, Vec2{1.0 * corner.x, 1.0 * corner.y}}},
                    .stays_in_range = true});
    return reframed(picture, filled, scaled(picture.grid, ratio(size, picture.output)), size);
}

}  // namespace retrofx::effects
