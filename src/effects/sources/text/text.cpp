#include <algorithm>
#include <cmath>

#include "effects/effect.h"
#include "effects/ops/font_setting.h"
#include "effects/sources/text/text_wording.h"
#include "text/timecode.h"

namespace retrofx::effects {
namespace {

using param::Setting;

constexpr double kTitlesInHeight = 7.5;
constexpr double kMarginsInSide = 16;
constexpr double kStrokesInLine = 16;
constexpr int kTitleStep = 16;
constexpr int kMinFittedSize = 8;
constexpr int kMaxSize = 1024;
constexpr double kMaxSharpenedSide = 8192;

int whole(double px) {
    return static_cast<int>(std::lround(std::clamp(px, -param::kFar, param::kFar)));
}

double number_or(const Setting& setting, double fallback) {
    return setting.has_value() ? setting.number() : fallback;
}

double share_of(const Setting& alignment) {
    const std::string& side = alignment.text();
    if (side == "left" || side == "top") return 0;
    return side == "right" || side == "bottom" ? 1 : 0.5;
}

/// The space between the margins.
Vec2 room_in(const Builder& builder, Size grid) {
    const double margin = number_or(builder["margin"],
                                    std::floor(std::min(grid.width, grid.height) / kMarginsInSide));
    return to_vec2(grid) - Vec2{margin, margin} * 2;
}

/// `scale` is the pixels drawn for each one of the grid.
text::LayoutRules rules_of(const Builder& builder, Size grid, double scale) {
    const Vec2 align{share_of(builder["align"]), share_of(builder["vertical_align"])};
    const Vec2 room = room_in(builder, grid);
    const Vec2 anchor = builder["position"].has_value()
                            ? builder["position"].point()
                            : (to_vec2(grid) - room) * 0.5 + room * align;
    text::LayoutRules rules{.align = align,
                            .anchor = anchor * scale,
                            .line_spacing = builder["line_spacing"].number(),
                            .letter_spacing_px = builder["letter_spacing"].number() * scale};
    // A running clock that wrapped would jump between lines.
    if (!builder["timecode"].is_given) rules.wrap_px = number_or(builder["width"], room.x) * scale;
    return rules;
}

/// A title's size, or less if the text needs it.
int fitted_size(const Builder& builder, const text::Typeface& typeface, std::u32string_view text,
                Size grid) {
    const text::LayoutRules rules = rules_of(builder, grid, 1);
    const Vec2 room = room_in(builder, grid);
    const int title =
        std::min(whole(grid.height / kTitlesInHeight / kTitleStep) * kTitleStep, kMaxSize);
    for (int size = title; size > kMinFittedSize; size -= size > kTitleStep ? kTitleStep : 4) {
        text::Font font(typeface, size);
        const text::Layout layout = lay_out(font, text, rules);
        const bool fits =
            layout.size.x <= number_or(builder["width"], room.x) && layout.size.y <= room.y;
        if (fits && !layout.splits_a_word) return size;
    }
    return kMinFittedSize;
}

/// The width of a thin line that suits the font: whole dots of a bitmap font.
int stroke_px(const text::FontMetrics& metrics) {
    return std::max(whole(metrics.line_height_px / kStrokesInLine / metrics.dot_px), 1) *
           metrics.dot_px;
}

text::Glyph cursor_of(const std::string& shape, const text::FontMetrics& metrics) {
    if (shape == "none") return {};
    const int height = shape == "block" ? metrics.line_height_px : 2 * stroke_px(metrics);
    Image coverage({metrics.cell_width_px, height}, PixelFormat::Gray8);
    std::ranges::fill(coverage.bytes(), 255);
    return {std::move(coverage), {0, shape == "block" ? -metrics.ascent_px : 0}};
}

/// The text's pixels, and how many of them make one of the grid.
struct Typeset {
    std::shared_ptr<const Lettering> lettering;
    double scale = 1;
    PixelBox bounds;
    bool has_emoji = false;
};

Typeset typeset(const Builder& builder, Size grid, Size output) {
    const auto lettering = std::make_shared<Lettering>();
    lettering->wording_at = read_wording(builder);
    lettering->is_animated = builder["timecode"].is_given || builder["typewriter"].is_given;
    const std::u32string text = lettering->wording_at(builder.clock().frames.begin).text;

    text::Typeface typeface = open_typeface(builder["font"]);
    double scale = 1;
    builder["font"].location.blame([&] {
        const double size = builder["size"].has_value()
                                ? builder["size"].number()
                                : fitted_size(builder, typeface, text, grid);
        if (!builder["size"].has_value() && size >= kTitleStep && typeface.name == "Spleen") {
            // Its finer forms are too thin for a title.
            typeface = text::Typeface::from_family("Spleen 8x16");
        }
        lettering->font = std::make_shared<text::Font>(typeface, size);
        if (lettering->font->is_bitmap()) return;
        scale = std::min({ratio(output, grid).y, text::kMaxFontHeightPx / size,
                          kMaxSharpenedSide / std::max(grid.width, grid.height)});
        lettering->font = std::make_shared<text::Font>(typeface, size * scale);
    });
    text::Font& font = *lettering->font;
    check_glyphs(font, text, builder["text"].location, builder.scene());
    lettering->rules = rules_of(builder, grid, scale);
    lettering->cursor = cursor_of(builder["typewriter"]["cursor"].text(), font.metrics());

    const text::Layout layout = lay_out(font, text, lettering->rules);
    if (layout.size.x > grid.width * scale || layout.size.y > grid.height * scale) {
        builder.warn("this text is larger than the picture");
    }
    PixelBox bounds = lettering->bounds_of(layout);
    if (builder["timecode"].is_given) {
        check_glyphs(font, text::kTimecodeCharacters, builder["timecode"].location,
                     builder.scene());
        // Later readings may be longer or taller.
        const int slack = font.metrics().line_height_px / 4;
        bounds = {{0, bounds.low.y - slack}, {whole(grid.width * scale), bounds.high.y + slack}};
    }
    return {lettering, scale, bounds, layout.has_color()};
}

/// `box` with `reach` more on every side, but no more than `reach` beyond a picture of `size`.
PixelBox grown_within(PixelBox box, int reach, Size size) {
    return {{std::max(box.low.x, 0) - reach, std::max(box.low.y, 0) - reach},
            {std::min(box.high.x, size.width) + reach, std::min(box.high.y, size.height) + reach}};
}

/// The text alone, in a picture no larger than it needs.
graph::Input colored(const Builder& builder, const Typeset& set, Size size) {
    const Setting& outline = builder["outline"];
    const Setting& shadow = builder["shadow"];
    const double stroke = stroke_px(set.lettering->font->metrics()) / set.scale;
    // Plain white would be lost on a bright picture.
    const bool is_plain =
        !builder["color"].is_given && !builder["background"].is_given && !shadow.is_given;
    const double width = outline.is_given || is_plain ? number_or(outline["width"], stroke) : 0;
    const int outline_px = width > 0 ? std::max(whole(width * set.scale), 1) : 0;
    Vec2 drop = shadow["offset"].has_value() ? shadow["offset"].point() : Vec2{stroke, stroke};
    drop = drop * (shadow.is_given ? set.scale : 0);
    if (std::max(std::abs(drop.x), std::abs(drop.y)) > kMaxSize * set.scale) {
        shadow["offset"].fail("a shadow falls at most " + std::to_string(kMaxSize) +
                              " pixels away");
    }
    const Offset fall{whole(drop.x), whole(drop.y)};

    PixelBox box =
        grown_within(set.bounds, outline_px + std::max(std::abs(fall.x), std::abs(fall.y)), size);
    if (!set.bounds.empty() && grown_within(set.bounds, 0, size).empty()) {
        builder.warn("this text lies outside the picture, whose grid is " +
                     to_string(builder.canvas().size));
    }
    if (box.empty()) box = {{}, {1, 1}};
    const auto mask = [&](TextMask kind, int grown_px) {
        return add_text_mask(builder.graph(), set.lettering, box, kind, grown_px);
    };
    const ImageId letters = mask(TextMask::Letters, 0);
    const ImageId rim =
        outline_px > 0 || set.has_emoji ? mask(TextMask::Silhouette, outline_px) : letters;
    const ImageId emoji = set.has_emoji ? mask(TextMask::Emoji, 0) : letters;
    const ImageId image = builder.add(box.size(), AlphaMode::Transparent,
                                      {.shader = "sources/text.glsl",
                                       .inputs = {{"letters", letters},
                                                  {"emoji", emoji},
                                                  {"rim", rim},
                                                  {"fallen", rim, Access::Pixel, fall}},
                                       .uniforms = {graph::flag("has_outline", outline_px > 0),
                                                    graph::flag("has_shadow", shadow.is_given),
                                                    graph::flag("has_emoji", set.has_emoji)},
                                       .stays_in_range = true});
    return {"text", image, Access::Pixel, box.low};
}

ImageId draw(const Builder& builder, Size grid, Size output) {
    const Typeset set = typeset(builder, grid, output);
    Size size = scaled(grid, {set.scale, set.scale});
    // Rounding alone must not cost a resampling.
    if (size.height == output.height && std::abs(size.width - output.width) <= 2) size = output;

    const graph::Input text = colored(builder, set, size);
    if (!builder["background"].has_value()) {
        return place(builder.graph(), text.image, size, text.offset);
    }
    return builder.add(
        size, alpha_mode_of_color(builder.signal("background")),
        {.shader = "sources/text_background.glsl", .inputs = {text}, .stays_in_range = true});
}

Source open(const Setting& settings, const Canvas& canvas, Scene&) {
    if (settings["timecode"].is_given && settings["width"].is_given) {
        settings["width"].fail(R"(text with a "timecode" does not wrap)");
    }
    if (!settings["text"].is_given && !settings["timecode"].is_given) {
        settings.fail(R"(text needs a "text" or a "timecode")");
    }
    return Source::on_canvas(canvas, [grid = canvas.size](const Builder& builder, Size output) {
        return draw(builder, grid, output);
    });
}

param::Table look_params() {
    const param::Table outline{
        param::number("width", {std::nullopt, 0, 64}, "Left out, it suits the size.").constant(),
        param::color("color", "black", "It lies under the letters too."),
    };
    const param::Table shadow{
        param::point("offset", std::nullopt, "Right and down. Left out, it suits the size.")
            .constant(),
        param::color("color", "#000000b0", "It may be translucent."),
    };
    return {
        font_spec(),
        param::number("size", {std::nullopt, 1, kMaxSize},
                      "A line's height. Left out, it is a title's, or less if the text needs it.")
            .constant(),
        param::color("color", "white", "Of the letters."),
        param::color("background", nullptr, "Fills the picture. Left out, it is transparent."),
        param::object("outline", outline,
                      "A border round the letters; `{}` turns it on. Text with no `color`, "
                      "`background` or `shadow` has one already."),
        param::object("shadow", shadow, "A hard copy behind them; `{}` turns it on."),
    };
}

param::Table layout_params() {
    return {
        param::choice("align", {"center", "left", "right"}, "Of each line."),
        param::choice("vertical_align", {"center", "top", "bottom"}, "Of the lines together."),
        param::number("margin", {std::nullopt, 0, 8192},
                      "From each edge. Left out, it is a sixteenth of the shorter side.")
            .constant(),
        param::point(
            "position", std::nullopt,
            "The point to align on, in place of the margins. To move text, move its layer.")
            .constant(),
        param::number("width", {std::nullopt, 1, param::kFar},
                      "Lines wrap at this. Left out, it is the space between the margins.")
            .constant(),
        param::number("line_spacing", {1, 0, 16}, "In line heights.").constant(),
        param::number("letter_spacing", {0, -64, 256}, "Added between characters.").constant(),
    };
}

}  // namespace

SourceSpec text_source() {
    return {
        {.name = "text",
         .summary = "A title, a caption or a running timecode.",
         .details = "Lengths are in grid pixels. [text.md](text.md) has recipes.",
         .example =
             R"({"type": "text", "text": "GAME OVER", "color": "gold", "shadow": {"color": "crimson"}})",
         .params = wording_params() + look_params() + layout_params()},
        open,
    };
}

}  // namespace retrofx::effects
