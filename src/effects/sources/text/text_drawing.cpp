#include "effects/sources/text/text_drawing.h"

#include <algorithm>
#include <cmath>

#include "effects/ops/font_setting.h"
#include "text/timecode.h"

namespace retrofx::effects {
namespace {

using param::Setting;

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

/// The size of the area inside the margins.
Vec2 space_in(const Builder& builder, Size grid) {
    const double margin = number_or(builder["margin"],
                                    std::floor(std::min(grid.width, grid.height) / kMarginsInSide));
    return to_vec2(grid) - Vec2{margin, margin} * 2;
}

/// Where a text goes, in grid pixels.
struct TextFrame {
    Vec2 align;
    Vec2 anchor;
    Vec2 room;  ///< The size that it wraps to, and is fitted to.
};

/// Moves an anchor inwards until it has `min_share` of the space from `low` to `high`, and returns
/// the room that it then has.
double room_around(double& anchor, double align, double low, double high, double min_share) {
    const double space = high - low;
    anchor =
        std::clamp(anchor, low + align * min_share * space, high - (1 - align) * min_share * space);
    return std::min(align > 0 ? (anchor - low) / align : space,
                    align < 1 ? (high - anchor) / (1 - align) : space);
}

TextFrame frame_of(const Builder& builder, const TextContent& content, Size grid) {
    const Vec2 space = space_in(builder, grid);
    TextFrame frame{.align = {share_of(builder["align"]), share_of(builder["vertical_align"])},
                    .room = {number_or(builder["width"], space.x), space.y}};
    frame.anchor = builder["position"].has_value()
                       ? builder["position"].point()
                       : (to_vec2(grid) - space) * 0.5 + space * frame.align;
    if (content.baseline) {
        frame.align.y = content.baseline->align;
        frame.anchor.y = content.baseline->y;
    }
    const Canvas& canvas = builder.canvas();
    const Vec2 margin =
        (to_vec2(grid) - space) * 0.5 * (canvas.visible_until - canvas.visible_from);
    const Vec2 low = to_vec2(grid) * canvas.visible_from + margin;
    const Vec2 high = to_vec2(grid) * canvas.visible_until - margin;
    if (!canvas.is_reshaped || high.x <= low.x || high.y <= low.y) return frame;
    frame.room = {
        std::min(frame.room.x, room_around(frame.anchor.x, frame.align.x, low.x, high.x, 0.5)),
        room_around(frame.anchor.y, frame.align.y, low.y, high.y, 0.1)};
    return frame;
}

/// `scale` is the number of drawn pixels per grid pixel.
text::LayoutRules rules_of(const Builder& builder, const TextContent& content, Size grid,
                           double scale) {
    const TextFrame frame = frame_of(builder, content, grid);
    text::LayoutRules rules{.align = frame.align,
                            .anchor = frame.anchor * scale,
                            .line_spacing = builder["line_spacing"].number(),
                            .letter_spacing_px = builder["letter_spacing"].number() * scale};
    // A running clock that wrapped would jump between lines.
    if (content.timecode == nullptr) rules.wrap_px = frame.room.x * scale;
    return rules;
}

/// `size`, reduced until every text fits. The steps are those at which a bitmap font is crisp.
double fitted_size(const Builder& builder, const TextContent& content,
                   const text::Typeface& typeface, double size, Size grid) {
    const text::LayoutRules rules = rules_of(builder, content, grid, 1);
    const Vec2 room = frame_of(builder, content, grid).room;
    while (size > kMinFittedSize) {
        text::Font font(typeface, size);
        const auto fits = [&](const std::u32string& text) {
            const text::Layout layout = lay_out(font, text, rules);
            return layout.size.x <= room.x && layout.size.y <= room.y && !layout.splits_a_word;
        };
        if (std::ranges::all_of(content.texts, fits)) break;
        const double step = size > kTitleStep ? kTitleStep : 4;
        size = step * (std::ceil(size / step) - 1);
    }
    return size;
}

double size_of_text(const Builder& builder, const TextContent& content,
                    const text::Typeface& typeface, Size grid) {
    const Setting& given = builder["size"];
    if (!given.has_value()) {
        const int crisp = whole(content.default_size / kTitleStep) * kTitleStep;
        return fitted_size(builder, content, typeface, std::clamp(crisp, kMinFittedSize, kMaxSize),
                           grid);
    }
    if (!builder.canvas().is_reshaped) return given.number();
    // A share of the height would be much larger on a tall picture than it was designed to be.
    const double factor =
        given.animated().is_known() ? 1 : std::min(1.0 * grid.width / grid.height, 1.0);
    return fitted_size(builder, content, typeface, given.number() * factor, grid);
}

/// A thin stroke width that suits the font. For a bitmap font it is a multiple of the dot size.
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

/// Laid-out text. `scale` is the number of drawn pixels per grid pixel.
struct Typeset {
    std::shared_ptr<const Lettering> lettering;
    double scale = 1;
    PixelBox bounds;
    bool has_emoji = false;
};

Typeset typeset(const Builder& builder, const TextContent& content, Size grid, Size output) {
    const auto lettering = std::make_shared<Lettering>();
    lettering->wording_at = content.wording_at;
    lettering->is_animated = content.is_animated;

    text::Typeface typeface = open_typeface(builder["font"]);
    double scale = 1;
    builder["font"].location.blame([&] {
        const double size = size_of_text(builder, content, typeface, grid);
        if (!builder["size"].has_value() && size >= kTitleStep && typeface.name == "Spleen") {
            // Spleen's larger sizes have strokes too thin for a title.
            typeface = text::Typeface::from_family("Spleen 8x16");
        }
        lettering->font = std::make_shared<text::Font>(typeface, size);
        // A bitmap font has few sizes on a coarse grid, so a share of the picture is matched in
        // output pixels.
        const bool is_share = builder["size"].has_value() && !builder["size"].animated().is_known();
        if (lettering->font->is_bitmap() && !is_share) return;
        scale = std::min({ratio(output, grid).y, text::kMaxFontHeightPx / size,
                          kMaxSharpenedSide / std::max(grid.width, grid.height)});
        lettering->font = std::make_shared<text::Font>(typeface, size * scale);
    });
    text::Font& font = *lettering->font;
    std::u32string all_lines;
    for (const std::u32string& text : content.texts) all_lines += text + U'\n';
    check_glyphs(font, all_lines, content.location, builder.scene());
    lettering->rules = rules_of(builder, content, grid, scale);
    lettering->cursor = cursor_of(content.cursor, font.metrics());

    PixelBox bounds;
    bool has_emoji = false;
    bool is_too_large = false;
    for (const std::u32string& text : content.texts) {
        const text::Layout layout = lay_out(font, text, lettering->rules);
        bounds = hull(bounds, lettering->bounds_of(layout));
        has_emoji |= layout.has_color();
        is_too_large |= layout.size.x > grid.width * scale || layout.size.y > grid.height * scale;
    }
    if (is_too_large) builder.warn("this text is larger than the picture");
    if (content.timecode != nullptr) {
        check_glyphs(font, text::kTimecodeCharacters, content.timecode->location, builder.scene());
        // Later timecodes may be wider or taller than the first.
        const int slack = font.metrics().line_height_px / 4;
        bounds = {{0, bounds.low.y - slack}, {whole(grid.width * scale), bounds.high.y + slack}};
    }
    return {lettering, scale, bounds, has_emoji};
}

/// Clips `box` to an image of `size`, then grows it by `reach` on every side.
PixelBox grown_within(PixelBox box, int reach, Size size) {
    return {{std::max(box.low.x, 0) - reach, std::max(box.low.y, 0) - reach},
            {std::min(box.high.x, size.width) + reach, std::min(box.high.y, size.height) + reach}};
}

/// Draws the text with its outline and shadow, in an image the size of its bounding box.
graph::Input colored(const Builder& builder, const Typeset& set, Size size) {
    const Setting& outline = builder["outline"];
    const Setting& shadow = builder["shadow"];
    const double stroke = stroke_px(set.lettering->font->metrics()) / set.scale;
    // Plain white text gets an outline, so that it shows on a bright picture.
    const bool is_plain =
        !builder["color"].is_given && !builder["background"].is_given && !shadow.is_given;
    const double width = outline.is_given || is_plain ? number_or(outline["width"], stroke) : 0;
    const int outline_px = width > 0 ? std::max(whole(width * set.scale), 1) : 0;
    Vec2 drop = shadow["offset"].has_value() ? shadow["offset"].point() : Vec2{stroke, stroke};
    drop = drop * (shadow.is_given ? set.scale : 0);
    if (std::max(std::abs(drop.x), std::abs(drop.y)) > kMaxSize * set.scale) {
        shadow["offset"].fail("a shadow's offset is at most " + std::to_string(kMaxSize) +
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

param::Table look_params() {
    const param::Table outline{
        param::number("width", {std::nullopt, 0, 64},
                      "The outline's width, in grid pixels. The default scales with the text.")
            .in_pixels()
            .constant(),
        param::color("color", "black",
                     "The outline's colour, which also fills the area under the letters."),
    };
    const param::Table shadow{
        param::point("offset", std::nullopt,
                     "The offset right and down, in grid pixels. The default scales with the text.")
            .in_pixels()
            .constant(),
        param::color("color", "#000000b0", "The shadow's colour, which may be translucent."),
    };
    return {
        font_spec(),
        param::number("size", {std::nullopt, 1, kMaxSize},
                      "The line height, in grid pixels. The default is a title size, reduced until "
                      "the text fits.")
            .in_pixels()
            .constant(),
        param::color("color", "white", "The text colour."),
        param::color("background", nullptr,
                     "A colour that fills the picture. The default is transparent."),
        param::object("outline", outline,
                      "An outline around the letters; `{}` turns it on. It is on by default for "
                      "text with no `color`, `background` or `shadow`."),
        param::object("shadow", shadow, "A hard drop shadow; `{}` turns it on."),
    };
}

param::Table layout_params() {
    return {
        param::choice("align", {"center", "left", "right"},
                      "The horizontal alignment of each line."),
        param::choice("vertical_align", {"center", "top", "bottom"},
                      "The vertical alignment of the whole text."),
        param::number(
            "margin", {std::nullopt, 0, 8192},
            "The margin at each edge, in grid pixels. The default is 1/16 of the shorter side.")
            .in_pixels()
            .constant(),
        param::point("position", std::nullopt,
                     "The point to align to instead of the margins, in grid pixels. To animate it, "
                     "move the text's layer.")
            .in_pixels()
            .constant(),
        param::number(
            "width", {std::nullopt, 1, param::kFar},
            "The wrap width, in grid pixels. The default is the space between the margins.")
            .in_pixels()
            .constant(),
        param::number("line_spacing", {1, 0, 16}, "The distance between lines, in line heights.")
            .constant(),
        param::number("letter_spacing", {0, -64, 256},
                      "Extra space between characters, in grid pixels.")
            .in_pixels()
            .constant(),
    };
}

}  // namespace

ImageId draw_text(const Builder& builder, const TextContent& content, Size grid, Size output) {
    const Typeset set = typeset(builder, content, grid, output);
    Size size = scaled(grid, {set.scale, set.scale});
    // Avoid resampling when the size differs only by rounding.
    if (size.height == output.height && std::abs(size.width - output.width) <= 2) size = output;

    const graph::Input text = colored(builder, set, size);
    if (!builder["background"].has_value()) {
        return place(builder.graph(), text.image, size, text.offset);
    }
    return builder.add(
        size, alpha_mode_of_color(builder.signal("background")),
        {.shader = "sources/text_background.glsl", .inputs = {text}, .stays_in_range = true});
}

param::Table text_style_params() {
    return look_params() + layout_params();
}

}  // namespace retrofx::effects
