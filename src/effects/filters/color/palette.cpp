#include <fmt/core.h>

#include "effects/color_tables/palette_setting.h"
#include "effects/effect.h"

namespace retrofx::effects {
namespace {

/// Inlines the palette as GLSL constants, which are cheaper than a texture read per colour.
std::string list_macro(const Palette& palette) {
    const auto count = static_cast<double>(palette.colors.size());
    std::string macro = "#define EACH_COLOR(DO)";
    double rank = 0;
    for (const Rgb color : palette.colors) {
        const Vec3 place = palette.is_ramp ? Vec3{(rank++ + 0.5) / count, 0, 0} : to_oklab(color);
        macro += fmt::format(" DO(vec3({:.9f}, {:.9f}, {:.9f}), {})", place[0], place[1], place[2],
                             color);
    }
    return macro + '\n';
}

Picture build_palette(const Builder& builder, const Picture& input) {
    const Palette palette = open_palette(builder);
    // Linear upscaling afterwards would blend the colours again.
    const Picture picture =
        input.filter == Filter::Linear ? builder.at_output(input) : builder.at_most_output(input);
    return builder.apply(picture, Access::Pixel,
                         {.shader = "effects/color/palette.glsl",
                          .prelude = list_macro(palette),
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
         .params = {palette_spec().defaults_to(R"("pico8")"), match_spec()}},
        build_palette,
    };
}

}  // namespace retrofx::effects
