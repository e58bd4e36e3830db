#include <fmt/core.h>

#include "base/strings.h"
#include "effects/effect.h"

namespace retrofx::effects {
namespace {

constexpr std::size_t kMaxColors = 32;

ImageId draw(const Builder& builder, Size size) {
    const std::vector<param::Setting>& colors = builder["colors"].items();
    const param::Setting& stops = builder["stops"];
    if (colors.size() > kMaxColors) {
        builder["colors"].fail(fmt::format("a gradient has at most {} colours", kMaxColors));
    }
    if (stops.is_given && stops.items().size() != colors.size()) {
        stops.fail(
            fmt::format("there are {} stops for {} colours", stops.items().size(), colors.size()));
    }

    graph::Stage stage{.shader = "sources/gradient.glsl"};
    AlphaMode alpha_mode = AlphaMode::Opaque;
    std::vector<std::string> members;
    for (std::size_t i = 0; i < colors.size(); ++i) {
        const double even = static_cast<double>(i) / static_cast<double>(colors.size() - 1);
        const Signal color = builder.signal(colors[i]);
        alpha_mode = combined(alpha_mode, alpha_mode_of_color(color));
        stage.uniforms.push_back({fmt::format("color{}", i), Type::Vec4, color});
        stage.uniforms.push_back({fmt::format("stop{}", i), Type::Float,
                                  stops.is_given ? builder.signal(stops.items()[i]) : even});
        members.push_back(fmt::format("Stop(p.color{0}, p.stop{0})", i));
    }
    stage.prelude = fmt::format("#define STOPS Stop[]({})\n", join(members, ", "));
    return builder.add(size, alpha_mode, std::move(stage));
}

Source open_gradient(const param::Setting&, const Canvas& canvas, Scene&) {
    return Source::on_canvas(canvas, [=](const Builder& builder, Size output) {
        return draw(builder, smaller(canvas.size, output));
    });
}

}  // namespace

SourceSpec gradient_source() {
    return {
        {.name = "gradient",
         .summary = "A blend through two or more colours.",
         .example =
             R"({"type": "gradient", "colors": ["gold", "crimson", "#102"], "shape": "radial"})",
         .params =
             {
                 param::list("colors", param::color("", nullptr, ""),
                             "The colours, from start to end.")
                     .at_least(2)
                     .defaults_to(R"(["#120b38", "#8a2a7a", "#ff9a56"])"),
                 param::list(
                     "stops", param::number("", {}, "").as_share(),
                     "Each colour's position, from 0 to 1. By default they are evenly spaced."),
                 param::choice(
                     "shape", {"linear", "radial"},
                     "The gradient's shape. A radial gradient ends at the farthest corner."),
                 param::number(
                     "angle", {90, -param::kFar, param::kFar},
                     "A linear gradient's direction, in degrees: 0 is right and 90 is down."),
                 param::point("center", Vec2{0.5, 0.5},
                              "A radial gradient's centre, from [0, 0] at the top left to [1, 1].")
                     .as_share(),
             }},
        open_gradient,
    };
}

}  // namespace retrofx::effects
