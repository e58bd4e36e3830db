#include "effects/builder.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include <fmt/core.h>

namespace retrofx::effects {
namespace {

using graph::Signal;
using graph::Type;
using param::Kind;

/// "blend" and "add" make "kBlendAdd".
std::string constant_name(const std::string& parameter, const std::string& choice) {
    std::string name = "k";
    bool starts_word = true;
    for (const unsigned char each : parameter + '_' + choice) {
        const bool is_kept = std::isalnum(each) != 0;
        if (is_kept) name += static_cast<char>(starts_word ? std::toupper(each) : each);
        starts_word = !is_kept;
    }
    return name;
}

}  // namespace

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

void Builder::add_uniforms(const param::Table& table, const param::Setting& settings,
                           const std::string& prefix, graph::Stage& stage) const {
    for (const param::Spec& spec : table) {
        const param::Setting& setting = settings[spec.name];
        const std::string name = prefix + spec.name;
        const auto has_name = [&](const graph::Uniform& uniform) { return uniform.name == name; };
        if (!setting.has_value() ||
            std::any_of(stage.uniforms.begin(), stage.uniforms.end(), has_name)) {
            continue;
        }
        switch (spec.kind) {
            case Kind::Number:
                stage.uniforms.push_back({name, Type::Float, signal(setting)});
                break;
            case Kind::Integer: stage.uniforms.push_back({name, Type::Int, signal(setting)}); break;
            case Kind::Point: stage.uniforms.push_back({name, Type::Vec2, signal(setting)}); break;
            case Kind::Color: stage.uniforms.push_back({name, Type::Vec4, signal(setting)}); break;
            case Kind::Flag: stage.uniforms.push_back(graph::flag(name, setting.flag())); break;
            case Kind::Object: add_uniforms(spec.members, setting, name + '_', stage); break;
            case Kind::Choice:
                for (std::size_t i = 0; i < spec.choices.size(); ++i) {
                    stage.prelude += fmt::format("const int {} = {};\n",
                                                 constant_name(name, spec.choices[i]), i);
                    if (spec.choices[i] != setting.text()) continue;
                    stage.uniforms.push_back({name, Type::Int, static_cast<double>(i)});
                }
                break;
            default: break;
        }
    }
}

graph::ImageId Builder::add(Size size, graph::Content content, graph::Stage stage,
                            PixelFormat format) const {
    add_uniforms(table_, settings_, "", stage);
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
