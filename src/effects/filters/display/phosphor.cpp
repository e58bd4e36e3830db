#include <algorithm>
#include <array>

#include "base/color.h"
#include "effects/effect.h"

namespace retrofx::effects {
namespace {

struct Phosphor {
    const char* name;
    const char* color;
};

// The nearest sRGB colours to phosphors P1, P3, P4 and P11.
constexpr std::array<Phosphor, 4> kPhosphors{
    {{"green", "#24ff4e"}, {"amber", "#ff9d0a"}, {"white", "#e4efff"}, {"blue", "#3d9bff"}}};

param::Spec color_param() {
    std::vector<std::string> names;
    names.reserve(kPhosphors.size());
    for (const Phosphor& each : kPhosphors) names.emplace_back(each.name);
    return param::one_of(
               "color", {param::choice("", names, ""), param::color("", nullptr, "")},
               "A phosphor name or any colour. Phosphor names take priority over CSS colour names.")
        .defaults_to(R"("green")");
}

Signal color_of(const Builder& builder) {
    const param::Setting& color = builder["color"];
    if (color.kind != param::Kind::Choice) return builder.signal(color);
    const Phosphor* named = std::ranges::find(kPhosphors, color.text(), &Phosphor::name);
    return parse_color(named->color).value_or(Vec4{});
}

Picture build_phosphor(const Builder& builder, const Picture& input) {
    return builder.apply(builder.at_most_output(input), Access::Pixel,
                         {.shader = "effects/display/phosphor.glsl",
                          .uniforms = {{"color", Type::Vec4, color_of(builder)}},
                          .stays_in_range = true});
}

}  // namespace

EffectSpec phosphor_effect() {
    return {
        {.name = "phosphor",
         .summary = "Simulates a monochrome CRT's phosphor.",
         .details = R"(Such a tube has no mask: follow it with a `crt` whose `mask` is "none".)",
         .example = R"({"type": "phosphor", "color": "amber"})",
         .params =
             {
                 color_param(),
                 param::number("bleach", {0.45, 0, 1}, "How much highlights wash out to white."),
                 param::number(
                     "black_level", {0.04, 0, 1},
                     "The glow of black areas, as when the brightness control is turned up."),
             }},
        build_phosphor,
    };
}

}  // namespace retrofx::effects
