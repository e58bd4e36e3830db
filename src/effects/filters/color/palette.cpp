#include "effects/color_tables/palette_setting.h"
#include "effects/effect.h"

namespace retrofx::effects {
namespace {

Picture build_palette(const Builder& builder, const Picture& input) {
    const Palette palette = open_palette(builder, input);
    // Linear upscaling afterwards would blend the colours again.
    const Picture picture =
        input.filter == Filter::Linear ? builder.at_output(input) : builder.at_most_output(input);
    return builder.apply(picture, Access::Pixel,
                         {.shader = "effects/color/palette.glsl",
                          .prelude = palette_macro(palette),
                          .uniforms = {graph::flag("is_ramp", palette.is_ramp)},
                          .texelwise = true,
                          .stays_in_range = true});
}

}  // namespace

EffectSpec palette_effect() {
    return {
        {.name = "palette",
         .summary = "Gives each pixel the nearest colour of a palette.",
         .details = "Colour distance is measured in Oklab, and alpha is unchanged. Scaling up by a "
                    "non-integer factor blends the edges between pixels, unless the source's "
                    "`filter` is `nearest`.",
         .example = R"({"type": "palette", "colors": "c64"})",
         .params = param::Table{palette_spec().defaults_to(R"("pico8")")} + palette_params()},
        build_palette,
    };
}

}  // namespace retrofx::effects
