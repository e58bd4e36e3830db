#include <map>
#include <numeric>

#include <fmt/core.h>

#include "base/strings.h"
#include "effects/effect.h"
#include "effects/ops/font_setting.h"

namespace retrofx::effects {
namespace {

constexpr std::size_t kMaxCharacters = 256;
constexpr int kGlyphsPerRow = 16;  // Must match the shader.
constexpr double kTallestCellPx = 256;

/// Glyph images, keyed by ink coverage. On a tie, the first character is kept.
using Glyphs = std::map<double, Image>;

Glyphs measured_glyphs(const Builder& builder, text::Font& font, Size cell) {
    const param::Setting& setting = builder["characters"];
    const std::u32string characters = decode_utf8(setting.text());
    if (characters.size() > kMaxCharacters) {
        setting.fail(fmt::format("there are {} characters, and the limit is {}", characters.size(),
                                 kMaxCharacters));
    }
    check_glyphs(font, characters, setting.location, builder.scene());

    Glyphs glyphs;
    for (const char32_t each : characters) {
        const text::Glyph& glyph = font.glyph(each);
        Image image = Image::cleared(cell, PixelFormat::Gray8);
        const int margin = static_cast<int>(cell.width - glyph.advance_px) / 2;
        text::stamp(image, glyph, {margin, font.metrics().ascent_px});
        const double ink = std::accumulate(image.bytes().begin(), image.bytes().end(), 0.0);
        glyphs.emplace(ink, std::move(image));
    }
    if (glyphs.size() < 2) {
        setting.fail("give at least two characters that differ in weight, such as \" #\"");
    }
    return glyphs;
}

ImagePtr atlas_of(const Glyphs& glyphs, Size cell) {
    const int rows = (static_cast<int>(glyphs.size()) + kGlyphsPerRow - 1) / kGlyphsPerRow;
    Image atlas =
        Image::cleared({kGlyphsPerRow * cell.width, rows * cell.height}, PixelFormat::Gray8);
    int index = 0;
    for (const auto& [ink, image] : glyphs) {
        const Offset corner{index % kGlyphsPerRow * cell.width,
                            index / kGlyphsPerRow * cell.height};
        for (int y = 0; y < cell.height; ++y) {
            std::copy_n(image.row(y), cell.width, atlas.row(corner.y + y) + corner.x);
        }
        ++index;
    }
    return std::make_shared<const Image>(std::move(atlas));
}

/// Each glyph's ink, from 0 for the lightest to 1 for the heaviest.
std::string weights_of(const Glyphs& glyphs) {
    const double min = glyphs.begin()->first;
    const double max = glyphs.rbegin()->first;
    std::vector<std::string> weights;
    for (const auto& [ink, image] : glyphs) {
        weights.push_back(fmt::format("{:.6f}", (ink - min) / (max - min)));
    }
    return fmt::format("const float kWeights[] = float[]({});\n", join(weights, ", "));
}

Picture build_ascii(const Builder& builder, const Picture& input) {
    const double height =
        builder["size"].has_value() ? builder["size"].number() : input.grid.height / 60.0;
    const double height_px = height * ratio(input.output, input.grid).y;
    const auto font = open_font(builder["font"], std::clamp(height_px, 8.0, kTallestCellPx));
    const Size cell{std::max(font->metrics().cell_width_px, 1),
                    std::max(font->metrics().line_height_px, 1)};
    if (builder["size"].has_value())
        builder.warn_if_too_small(input, 8 / height, "the characters are");

    const Glyphs glyphs = measured_glyphs(builder, *font, cell);
    const Size cells{(input.output.width + cell.width - 1) / cell.width,
                     (input.output.height + cell.height - 1) / cell.height};
    const ImageId means = resample(builder.graph(), input.image, cells, input.filter);
    const std::vector<graph::Uniform> uniforms{
        graph::flag("has_color", builder["color"].has_value()),
        {"color", Type::Vec4, builder.signal_or("color", Vec4{1, 1, 1, 1})},
        {"cell", Type::Vec2, to_vec2(cell)}};
    const ImageId choices = builder.add(cells, AlphaMode::Data,
                                        {.shader = "effects/color/ascii_choice.glsl",
                                         .prelude = weights_of(glyphs),
                                         .inputs = {{"mean", means}},
                                         .uniforms = uniforms});
    const ImageId atlas =
        builder.graph().add_still("glyphs", atlas_of(glyphs, cell), AlphaMode::Data);
    const AlphaMode alpha_mode =
        combined(combined(builder.alpha_mode_of(input), alpha_mode_of_color(uniforms[1].signal)),
                 alpha_mode_of_color(builder.signal("background")));
    return input.with(builder.add(input.output, alpha_mode,
                                  {.shader = "effects/color/ascii.glsl",
                                   .inputs = {{"means", means, Access::Texture},
                                              {"choices", choices, Access::Texture},
                                              {"atlas", atlas, Access::Texture}},
                                   .uniforms = uniforms,
                                   .texelwise = true}));
}

}  // namespace

EffectSpec ascii_effect() {
    return {
        {.name = "ascii",
         .summary = "Redraws the picture as text characters.",
         .details = "Characters are drawn on whole pixels of the output, so a bitmap font takes "
                    "the largest of its sizes that fits. Small footage needs a larger `--size`.",
         .example = R"({"type": "ascii"})",
         .params =
             {
                 param::text("characters", " .:-=+*coxO%#&8@",
                             "The characters to draw with, up to 256. Their order does not matter: "
                             "they are sorted by ink coverage."),
                 param::number("size", {.min = 0.5, .max = 1000},
                               "The line height in grid pixels, limited to between 8 and 256 "
                               "output pixels. The default is 1/60 of the picture's height.")
                     .in_pixels()
                     .constant(),
                 font_spec(),
                 param::color(
                     "color", nullptr,
                     "The text colour. By default each character takes the picture's colour."),
                 param::color("background", "black",
                              "The background colour. On a light background, dense characters "
                              "represent dark areas."),
                 param::number("fill", {0.3, 0, 1},
                               "How strongly each cell's average tone shows behind its character."),
             }},
        build_ascii,
    };
}

}  // namespace retrofx::effects
