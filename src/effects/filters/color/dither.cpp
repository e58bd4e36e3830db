#include "base/error.h"
#include "effects/color_tables/mixtures.h"
#include "effects/color_tables/palette_setting.h"
#include "effects/color_tables/thresholds.h"
#include "effects/effect.h"
#include "effects/filters/color/diffusion.h"

namespace retrofx::effects {
namespace {

/// Adds a table that is built only when a frame first needs it, so that validation stays fast.
ImageId add_table(const Builder& builder, const char* label, Size size, PixelFormat format,
                  const std::function<Image()>& make) {
    const auto open = [make]() -> graph::Feed::Reader {
        return [table = std::make_shared<const Image>(make())](FrameIndex) { return table; };
    };
    return builder.graph().add({label, size, AlphaMode::Data, format, graph::Feed{open}});
}

ImageId add_thresholds(const Builder& builder) {
    const std::string& pattern = builder["pattern"].text();
    const bool is_bayer = pattern.starts_with("bayer");
    const int side = is_bayer ? std::stoi(pattern.substr(5)) : kBlueNoiseSide;
    return add_table(builder, "thresholds", {side, side}, PixelFormat::Gray8,
                     [=] { return is_bayer ? bayer_thresholds(side) : blue_noise_thresholds(); });
}

graph::Stage to_palette(const Builder& builder, const Picture& input) {
    const Palette palette = open_palette(builder, input);
    const double spread = builder["spread"].number();
    const bool has_plain = !builder.signal("flat_below").is_always(0);
    const ImageId mixtures =
        add_table(builder, "mixtures", mixture_table_size(palette), PixelFormat::Rgba8,
                  [=] { return mixture_table(palette, spread, has_plain); });
    return {.shader = "effects/color/dither_palette.glsl",
            .inputs = {{"mixtures", mixtures, Access::Texture}},
            .uniforms = {graph::flag("is_ramp", palette.is_ramp)}};
}

graph::Stage to_bits(const Builder& builder) {
    for (const char* key : {"count", "match", "flat_below"}) {
        if (builder[key].is_given) builder[key].fail(quote(key) + R"( needs "colors")");
    }
    const param::Setting& bits = builder["bits"];
    const bool is_list = bits.kind == param::Kind::List;
    if (is_list && bits.items().size() != 3) bits.fail("give the bits of red, green and blue");
    Vec4 steps{};
    for (int i = 0; i < 3; ++i) steps[i] = (1 << (is_list ? bits.items()[i] : bits).integer()) - 1;
    return {.shader = "effects/color/dither_bits.glsl", .uniforms = {{"steps", Type::Vec3, steps}}};
}

Picture by_thresholds(const Builder& builder, const Picture& cells) {
    graph::Stage stage =
        builder["colors"].has_value() ? to_palette(builder, cells) : to_bits(builder);
    stage.inputs.push_back({"thresholds", add_thresholds(builder), Access::Texture});
    stage.texelwise = true;
    if (!builder.signal("flat_below").is_always(0)) {
        const ImageId plain = builder.add(cells.grid, AlphaMode::Data,
                                          {.shader = "effects/color/dither_plain.glsl",
                                           .inputs = {{"cells", cells.image, Access::Texture}},
                                           .texelwise = true});
        stage.prelude = "#define HAS_PLAIN\n";
        stage.inputs.push_back({"plain", plain, Access::Pixel});
    }
    return builder.apply(cells, Access::Pixel, std::move(stage));
}

Picture by_diffusion(const Builder& builder, const Picture& cells) {
    if (!builder["colors"].has_value()) builder["pattern"].fail(R"("diffusion" needs "colors")");
    if (!builder.signal("flat_below").is_always(0)) {
        builder["flat_below"].fail(R"("flat_below" cannot be used with "diffusion"; set it to 0)");
    }
    return diffused(builder, cells, open_palette(builder, cells), add_thresholds(builder));
}

Picture build_dither(const Builder& builder, const Picture& input) {
    if (builder["colors"].has_value() && builder["bits"].is_given)
        builder["bits"].fail(R"(give either "bits" or "colors")");
    const Picture cells = builder.at_grid(input);
    Picture result = builder["pattern"].text() == "diffusion" ? by_diffusion(builder, cells)
                                                              : by_thresholds(builder, cells);
    if (result.filter == Filter::Linear) result.filter = Filter::Sharp;

    // Dots between one and two output pixels wide cause moire.
    builder.warn_if_too_small(input, 2, "the dither is", 1);
    return result;
}

param::Spec depth_spec() {
    return param::integer("", {.min = 1, .max = 8}, "").constant();
}

}  // namespace

EffectSpec dither_effect() {
    return {
        {.name = "dither",
         .summary = "Dithers the picture to a palette or a bit depth.",
         .details = "The pattern is fixed to the grid, so static areas do not shimmer. Put "
                    "`pixelate` first for larger dots. An area keeps its average colour if the "
                    "palette can mix it. Alpha is unchanged.",
         .example = R"({"type": "dither", "colors": "pico8"})",
         .params =
             param::Table{palette_spec()} + palette_params() +
             param::Table{
                 param::one_of(
                     "bits", {depth_spec(), param::list("", depth_spec(), "")},
                     "Bits per channel, such as 5 or [5, 6, 5]. Used when `colors` is not set.")
                     .defaults_to("2"),
                 param::choice("pattern",
                               {"bayer4", "bayer2", "bayer8", "bayer16", "blue-noise", "diffusion"},
                               "The dither pattern. A larger Bayer matrix gives more shades. Blue "
                               "noise is an even grain with no crosshatch. `diffusion` passes each "
                               "pixel's error to its neighbours, which keeps fine detail."),
                 param::number(
                     "spread", {1, 0, 1},
                     "The fraction of the range between two colours that is dithered. Lower values "
                     "leave flat areas, as in pixel art, and 0 turns dithering off.")
                     .constant(),
                 param::number("flat_below", {0, 0, 1},
                               "With `colors`, an area whose colours differ by less than this is "
                               "plain, and gets "
                               "one colour with no dither. 0.03 ignores a video's noise."),
             }},
        build_dither,
    };
}

}  // namespace retrofx::effects
