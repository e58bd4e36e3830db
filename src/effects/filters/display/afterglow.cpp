#include <cmath>

#include "effects/ops/low_resolution.h"

namespace retrofx::effects {
namespace {

/// The trail decays towards this far below black, so that it reaches black in a finite time.
constexpr double kUndershoot = 0.001;

Picture build_afterglow(const Builder& builder, const Picture& input) {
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
    const Picture fresh = at_resolution(builder, picture);
    const Size size = builder.size_of(fresh);
    const ImageId before =
        builder.graph().add({"afterglow", size, AlphaMode::Data, PixelFormat::RgbaFloat,
                             graph::History{.window = static_cast<FrameIndex>(window)}});
    const ImageId trail = builder.add(
        size, AlphaMode::Data,
        {.shader = "effects/display/afterglow_trail.glsl",
         .inputs = {{"fresh", fresh.image}, {"before", before}},
         .uniforms = {{"kept", Type::Vec4, kept}, {"undershoot", Type::Float, kUndershoot}},
         .texelwise = true},
        PixelFormat::RgbaFloat);
    builder.graph().keep_for_next_frame(before, trail);
    Picture trailed = builder.apply(fresh, Access::Pixel,
                                    {.shader = "effects/display/afterglow.glsl",
                                     .inputs = {{"trail", trail}},
                                     .texelwise = true});
    if (fresh.image == picture.image) return trailed;

    // A coarse trail would fill in fine dark detail, so only its excess over the picture is added.
    const ImageId excess =
        builder.add(size, AlphaMode::Data,
                    {.shader = "effects/display/afterglow_excess.glsl",
                     .inputs = {{"fresh", fresh.image}, {"trailed", trailed.image}},
                     .texelwise = true});
    Picture result = builder.apply(picture, Access::Pixel,
                                   {.shader = "effects/display/afterglow_add.glsl",
                                    .inputs = {{"excess", excess, Access::Texture}},
                                    .stays_in_range = true});
    result.small_copy = trailed.image;
    return result;
}

}  // namespace

EffectSpec afterglow_effect() {
    return {
        {.name = "afterglow",
         .summary = "Adds phosphor persistence, so that moving objects leave trails.",
         .details =
             "Trails fade at the same speed at any frame rate. A static picture is unchanged.",
         .example = R"({"type": "afterglow", "persistence": 0.8, "color": "#8f6"})",
         .params =
             {
                 param::number("persistence", {0.15, 0, 10},
                               "The time for light to decay to 10%, in seconds."),
                 param::number("strength", {0.6, 0, 1},
                               "The trail's brightness, relative to the object that left it."),
                 param::color("color", "white",
                              "Scales `persistence` for each channel, which tints the trail."),
                 resolution_param("the trail"),
             }},
        build_afterglow,
    };
}

}  // namespace retrofx::effects
