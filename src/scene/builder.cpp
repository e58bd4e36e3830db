#include "scene/builder.h"

#include <cmath>

#include <fmt/core.h>

#include "io/input_file.h"
#include "scene/table_uniforms.h"

namespace retrofx::scene {

using graph::Signal;
using graph::Type;

Signal Builder::shader_seed(const Signal& per_second) const {
    const Signal steps = clock().cycles(per_second);
    return derive(
        [seed = seed_, in_loop = clock().cycles_in_loop(steps)](double cycles) {
            const auto step = static_cast<std::int64_t>(std::floor(cycles + 1e-6));
            return static_cast<double>(hash(seed, in_loop > 0 ? step % in_loop : step) >> 40U);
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

graph::ImageId Builder::add(Size size, graph::AlphaMode alpha_mode, graph::Stage stage,
                            PixelFormat format) const {
    add_uniforms(table_, settings_, std::bind_front(&Clock::signal, clock()), stage);
    return graph().add({.label = settings_.type,
                        .size = size,
                        .alpha_mode = alpha_mode,
                        .format = format,
                        .work = std::move(stage)});
}

Picture Builder::apply(const Picture& picture, graph::Access access, graph::Stage stage) const {
    stage.inputs.push_back({"input", picture.image, access});
    stage.uniforms.push_back({"grid", Type::Vec2, to_vec2(picture.grid)});
    return picture.with(add(size_of(picture), alpha_mode_of(picture), std::move(stage)));
}

void Builder::warn(const std::string& message) const {
    scene().warnings.push_back(settings_.location.prefix(message));
}

void Builder::state(const param::Setting& setting, const std::string& var, json::Value value,
                    const std::string& message) const {
    const auto& origin = settings_.location.origin;
    std::string flag = fmt::format(R"("{}" in {})", setting.name, settings_.type);
    if (origin && origin->name.starts_with(kBuiltinPrefix)) {
        flag = origin->name == scene().preset
                   ? "--set vars." + var
                   : fmt::format(R"("{}" in the vars of the included {})", var,
                                 origin->name.substr(kBuiltinPrefix.size()));
    }
    scene().state({.key = var, .value = std::move(value), .message = message, .flag = flag});
}

void Builder::warn_if_too_small(const Picture& picture, double min_scale, const std::string& detail,
                                double exact_scale) const {
    const double min_rows = std::ceil(picture.grid.height * min_scale - 1e-6);
    const double exact_rows = picture.grid.height * exact_scale;
    if (picture.output.height >= min_rows || std::abs(picture.output.height - exact_rows) < 1e-6) {
        return;
    }

    const Size output = scene().output;
    const auto size_flag = [&](double height) {
        if (scene().has_preset_shape) return fmt::format("x{}", height);
        return fmt::format("{}x{}", std::ceil(height * output.width / output.height), height);
    };
    // A layer, a crop or a letterboxed picture covers a fraction of the output, rounded to whole
    // rows.
    const bool fills_output = picture.output.height == output.height;
    const std::string enough = size_flag(
        fills_output ? min_rows
                     : std::ceil(min_rows * output.height / (picture.output.height - 0.5)));
    const bool has_exact =
        fills_output && exact_rows > 0 && std::abs(exact_rows - std::round(exact_rows)) < 1e-6;
    warn(fmt::format("{} too fine to show at {}; use --size {}{} or larger", detail,
                     to_string(picture.output),
                     has_exact ? size_flag(std::round(exact_rows)) + " exactly, or " : "", enough));
}

graph::AlphaMode alpha_mode_of_color(const Signal& color) {
    return !color.is_animated() && color.at(0)[3] == 1 ? graph::AlphaMode::Opaque
                                                       : graph::AlphaMode::Transparent;
}

}  // namespace retrofx::scene
