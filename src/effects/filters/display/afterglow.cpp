#include <cmath>

#include "effects/effect.h"

namespace retrofx::effects {
namespace {

/// The trail sinks towards this much below black, and so reaches black in a known time.
constexpr double kUndershoot = 0.001;

Picture build(const Builder& builder, const Picture& input) {
    const Signal persistence = builder.signal("persistence");
    const double longest = builder.clock().largest(persistence);
    if (longest == 0 || builder.signal("strength").is_always(0)) return input;

    const double fps = builder.clock().fps.value();
    const Signal kept = derive(
        [fps](double seconds, Vec4 tint) {
            const auto channel = [&](double share) {
                return std::pow(0.1, 1 / std::max(seconds * share * fps, 1e-6));
            };
            const double slowest = std::max({tint[0], tint[1], tint[2]});
            return Vec4{channel(tint[0]), channel(tint[1]), channel(tint[2]), channel(slowest)};
        },
        persistence, builder.signal("color"));
    const double window = std::ceil(1.02 * longest * fps * std::log10(1 + 1 / kUndershoot)) + 1;

    const Picture picture = builder.at_most_output(input);
    const Size size = builder.size_of(picture);
    const ImageId before =
        builder.graph().add({"afterglow", size, AlphaMode::Data, PixelFormat::RgbaFloat,
                             graph::History{.window = static_cast<FrameIndex>(window)}});
    const ImageId trail = builder.add(
        size, AlphaMode::Data,
        {.shader = "effects/display/afterglow_trail.glsl",
         .inputs = {{"fresh", picture.image}, {"before", before}},
         .uniforms = {{"kept", Type::Vec4, kept}, {"undershoot", Type::Float, kUndershoot}},
         .texelwise = true},
        PixelFormat::RgbaFloat);
    builder.graph().keep_for_next_frame(before, trail);
    return builder.apply(picture, Access::Pixel,
                         {.shader = "effects/display/afterglow.glsl",
                          .inputs = {{"trail", trail}},
                          .texelwise = true});
}

}  // namespace

EffectSpec afterglow_effect() {
    return {
        {.name = "afterglow",
         .summary = "Lets light linger, as a tube's phosphor does.",
         .details = "What moves leaves a trail, which fades at the same pace at any frame rate. A "
                    "still picture is unchanged.",
         .example = R"({"type": "afterglow", "persistence": 0.8, "color": "#8f6"})",
         .params =
             {
                 param::number("persistence", {0.15, 0, 10},
                               "Seconds in which light falls to a tenth."),
                 param::number("strength", {0.6, 0, 1},
                               "The trail's light beside that of what left it."),
                 param::color("color", "white",
                              "Each channel's share of the persistence, which tints the trail."),
             }},
        build,
    };
}

}  // namespace retrofx::effects
