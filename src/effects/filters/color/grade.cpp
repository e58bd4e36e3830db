#include <algorithm>

#include <fmt/core.h>

#include "effects/ops/blur.h"

namespace retrofx::effects {
namespace {

constexpr std::array<std::pair<const char*, double>, 9> kNeutral{{{"exposure", 0},
                                                                  {"temperature", 0},
                                                                  {"tint", 0},
                                                                  {"local_contrast", 0},
                                                                  {"brightness", 0},
                                                                  {"contrast", 1},
                                                                  {"gamma", 1},
                                                                  {"hue", 0},
                                                                  {"saturation", 1}}};

Vec4 written_levels(const param::Setting& levels) {
    const std::vector<param::Setting>& points = levels.items();
    if (points.size() != 3 || points[0].number() >= points[1].number() ||
        points[1].number() >= points[2].number()) {
        levels.fail(
            "levels are three rising numbers, [black, middle, white], such as [0.05, 0.3, 0.9]");
    }
    return {points[0].number(), points[1].number(), points[2].number(), 0};
}

Signal measured_levels(const Builder& builder, const Picture& input) {
    if (!input.footage.levels) return kNeutralLevels;
    Signal levels = input.footage.levels();
    const auto [black, middle, white, unused] = levels.at(builder.clock().frames.begin);
    if (levels.is_animated()) {
        builder.state(builder["levels"], "levels", {}, "Set the levels of each clip");
    } else if (levels.at(0) != kNeutralLevels) {
        builder.state(builder["levels"], "levels", json::Array{black, middle, white},
                      fmt::format("Set the levels to [{}, {}, {}]", black, middle, white));
    }
    return levels;
}

/// Levels have their own stage, so that the local contrast sees their result.
Picture with_levels(const Builder& builder, const Picture& input) {
    const param::Setting& setting = builder["levels"];
    const bool is_written = setting.kind == param::Kind::List;
    if (!is_written && setting.text() == "none") return input;
    const Signal levels = is_written ? written_levels(setting) : measured_levels(builder, input);
    if (!levels.is_animated() && levels.at(0) == kNeutralLevels) return input;

    Picture result = builder.apply(builder.at_most_output(input), Access::Pixel,
                                   {.shader = "effects/color/levels.glsl",
                                    .uniforms = {{"points", Type::Vec3, levels}},
                                    .stays_in_range = true});
    // What was measured no longer describes the picture, so a later "auto" must not apply it again.
    result.footage.levels = [] { return Signal(kNeutralLevels); };
    return result;
}

Picture build_grade(const Builder& builder, const Picture& original) {
    Picture input = with_levels(builder, original);
    const auto is_neutral = [&](const auto& key) {
        return builder.signal(key.first).is_always(key.second);
    };
    if (std::ranges::all_of(kNeutral, is_neutral) && !builder["lift"].is_given &&
        !builder["gain"].is_given) {
        return input;
    }

    const Picture picture = builder.at_most_output(input);
    graph::Stage stage{.shader = "effects/color/grade.glsl", .stays_in_range = true};
    const Signal radius = builder.signal_or("local_radius", input.grid.height / 10.0);
    if (!builder.signal("local_contrast").is_always(0) && !radius.is_always(0)) {
        const Signal sigma = derive([](double reach) { return reach / 2; }, radius);
        stage.prelude = "#define HAS_SURROUND\n";
        stage.inputs = {{"surround", blurred(builder, picture, {.sigma = sigma}), Access::Texture}};
    }
    return builder.apply(picture, Access::Pixel, std::move(stage));
}

}  // namespace

EffectSpec grade_effect() {
    return {
        {.name = "grade",
         .summary = "Adjusts tone and colour.",
         .details = "The keys apply in the order listed. With no keys, the picture is unchanged.",
         .example = R"({"type": "grade", "contrast": 1.15, "temperature": 0.3, "lift": "#102"})",
         .params =
             {
                 param::one_of(
                     "levels",
                     {param::choice("", {"none", "auto"}, ""),
                      param::list("", param::number("", {.min = 0, .max = 1}, "").constant(), "")},
                     "[black, middle, white]: the values that become black, middle grey and white. "
                     "`auto` [measures them](captures.md#levels) from the footage.")
                     .defaults_to(R"("none")"),
                 param::number("local_contrast", {0, -1, 8},
                               "Increases the brightness difference between each pixel and its "
                               "surroundings, which keeps shapes visible in a small palette."),
                 param::number("local_radius", {.min = 0, .max = 1000},
                               "The radius for `local_contrast`, in grid pixels; 2 sharpens. The "
                               "default is 1/10 of the picture's height.")
                     .in_pixels(),
                 param::number("exposure", {0, -8, 8},
                               "The exposure change, in stops: 1 doubles the light."),
                 param::number("temperature", {0, -1, 1},
                               "White balance: negative is bluer and positive is warmer."),
                 param::number("tint", {0, -1, 1},
                               "White balance: negative is greener and positive is more magenta."),
                 param::number("brightness", {0, -1, 1},
                               "An offset added to every channel, where 1 is white."),
                 param::number("contrast", {1, 0, 8},
                               "The contrast factor around middle grey; 0 is flat grey."),
                 param::number(
                     "gamma", {1, 0.1, 10},
                     "Values above 1 lighten the midtones. Black and white are unchanged."),
                 param::number("hue", {0, -3600, 3600},
                               "The hue rotation, in degrees; 120 turns red into green."),
                 param::number("saturation", {1, 0, 8}, "The saturation factor; 0 is greyscale."),
                 param::color("lift", "black", "The colour that black is mapped to."),
                 param::color("gain", "white", "The colour that white is mapped to."),
             }},
        build_grade,
    };
}

}  // namespace retrofx::effects
