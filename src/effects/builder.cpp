#include "effects/builder.h"

#include <cmath>

#include <fmt/core.h>

#include "hosts/table_uniforms.h"

namespace retrofx::effects {

using graph::Signal;
using graph::Type;

Signal Builder::shader_seed(const Signal& per_second) const {
    const Signal steps = clock().cycles(per_second);
    return derive(
        [seed = seed_, in_lap = clock().cycles_in_lap(steps)](double cycles) {
            const auto step = static_cast<std::int64_t>(std::floor(cycles + 1e-6));
            return static_cast<double>(hash(seed, in_lap > 0 ? step % in_lap : step) >> 40U);
        },
        steps);
}

Picture Builder::at_most_output(const Picture& picture) const {
    const Size size = smaller(size_of(picture), picture.output);
    return picture.with(resample(graph(), picture.image, size, picture.filter));
}

Picture Builder::at_output(const Picture& picture) const {
    return picture.with(resample(graph(), picture.image, picture.output, picture.filter));
}

Picture Builder::at_grid(const Picture& picture) const {
    return picture.with(resample(graph(), picture.image, picture.grid, picture.filter));
}

graph::ImageId Builder::add(Size size, graph::Content content, graph::Stage stage,
                            PixelFormat format) const {
    hosts::add_uniforms(table_, settings_, std::bind_front(&Clock::signal, clock()), stage);
    return graph().add({.label = settings_.type,
                        .size = size,
                        .content = content,
                        .format = format,
                        .work = std::move(stage)});
}

Picture Builder::apply(const Picture& picture, graph::Access access, graph::Stage stage) const {
    stage.inputs.push_back({"input", picture.image, access});
    stage.uniforms.push_back({"grid", Type::Vec2, to_vec2(picture.grid)});
    return picture.with(add(size_of(picture), content_of(picture), std::move(stage)));
}

void Builder::warn(const std::string& message) const {
    scene().warnings.push_back(settings_.location.prefix(message));
}

void Builder::warn_if_too_small(const Picture& picture, double output_px_per_grid_px,
                                const std::string& detail) const {
    const double rows = std::ceil(picture.grid.height * output_px_per_grid_px - 1e-6);
    if (picture.output.height >= rows) return;
    warn(fmt::format("{} too fine to show at {}; --size x{} is large enough", detail,
                     to_string(picture.output), rows));
}

graph::Content content_of_color(const Signal& color) {
    return !color.moves() && color.at(0)[3] == 1 ? graph::Content::Opaque
                                                 : graph::Content::Transparent;
}

}  // namespace retrofx::effects
