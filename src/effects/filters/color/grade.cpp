#include <algorithm>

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

Picture build(const Builder& builder, const Picture& input) {
    const auto is_neutral = [&](const auto& key) {
        return builder.signal(key.first).is_always(key.second);
    };
    if (std::ranges::all_of(kNeutral, is_neutral) && !builder["lift"].is_given &&
        !builder["gain"].is_given) {
        return input;
    }

    const Picture picture = builder.at_most_output(input);
    graph::Stage stage{.shader = "effects/color/grade.glsl"};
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
         .details = "The keys act in the order listed. With none, the picture is left as it is.",
         .example = R"({"type": "grade", "contrast": 1.15, "temperature": 0.3, "lift": "#102"})",
         .params =
             {
                 param::number("local_contrast", {0, -1, 8},
                               "Pushes each pixel's brightness away from that of its "
                               "surroundings, which helps shapes survive a small palette."),
                 param::number("local_radius", {.min = 0, .max = 1000},
                               "How far the surroundings reach, in grid pixels; 2 sharpens. Left "
                               "out, it is a tenth of the picture's height."),
                 param::number("exposure", {0, -8, 8}, "In stops: 1 doubles the light."),
                 param::number("temperature", {0, -1, 1}, "From bluer to warmer."),
                 param::number("tint", {0, -1, 1}, "From greener to more magenta."),
                 param::number("brightness", {0, -1, 1}, "Added to every channel."),
                 param::number("contrast", {1, 0, 8}, "About middle grey; 0 is flat."),
                 param::number("gamma", {1, 0.1, 10},
                               "Above 1 lightens the middle tones, and keeps black and white."),
                 param::number("hue", {0, -3600, 3600}, "Degrees; 120 turns red into green."),
                 param::number("saturation", {1, 0, 8}, "0 is grey."),
                 param::color("lift", "black", "What black becomes."),
                 param::color("gain", "white", "What white becomes."),
             }},
        build,
    };
}

}  // namespace retrofx::effects
