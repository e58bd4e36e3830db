#include "text/terminal/screen_rasterizer.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "text/layout.h"
#include "text/terminal/box_drawing.h"
#include "text/terminal/reorder.h"

namespace retrofx::text {
namespace {

Rgba8 to_bytes(const Vec4& color) {
    Rgba8 bytes{};
    std::ranges::transform(color, bytes.begin(), [](double channel) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(channel, 0.0, 1.0) * 255));
    });
    return bytes;
}

/// xterm's 256 colours: 16 named ones, a 6x6x6 cube, then 24 greys.
Rgba8 indexed_color(int index, const Theme& theme) {
    if (index < 16) return to_bytes(theme.palette[index]);
    if (index >= 232) {
        const auto grey = static_cast<std::uint8_t>(8 + 10 * (index - 232));
        return {grey, grey, grey, 255};
    }
    const auto level = [&](int stride) {
        const int step = (index - 16) / stride % 6;
        return static_cast<std::uint8_t>(step == 0 ? 0 : 55 + 40 * step);
    };
    return {level(36), level(6), level(1), 255};
}

Rgba8 color_of(Ink ink, bool is_bright, const Theme& theme) {
    const int index = ink.value[0];
    if (ink.kind == Ink::Kind::Background) return to_bytes(theme.background);
    if (ink.kind == Ink::Kind::Rgb) return {ink.value[0], ink.value[1], ink.value[2], 255};
    if (ink.kind == Ink::Kind::Indexed) {
        return indexed_color(is_bright && index < 8 ? index + 8 : index, theme);
    }
    const auto brightness = [](const Vec4& color) { return color[0] + color[1] + color[2]; };
    const std::uint8_t max = brightness(theme.foreground) < brightness(theme.background) ? 0 : 255;
    const Rgba8 plain = to_bytes(theme.foreground);
    return mix(plain, {max, max, max, plain[3]}, is_bright ? 140 : 0);
}

/// Draws characters centred in `box`, squeezed to fit if they come from a wider font. `margin` is
/// the space on each side for an italic's overhang.
Glyph draw_sprite(Font& font, std::u32string_view characters, Size box, int margin) {
    const Layout layout = lay_out(font, characters);
    const int advance = static_cast<int>(std::lround(layout.size.x));
    const int width = std::max(box.width, advance);
    if (width > box.width) margin = 0;
    const bool has_color = layout.has_color();
    Image whole = Image::cleared({width + 2 * margin, box.height},
                                 has_color ? PixelFormat::Rgba8 : PixelFormat::Gray8);
    for (const PlacedGlyph& each : layout.lines.front().glyphs) {
        const Offset pen{each.pen.x + margin + (width - advance) / 2, each.pen.y};
        (has_color ? stamp_color : stamp)(whole, *each.glyph, pen);
    }
    if (!has_color) return {resized(whole, {box.width + 2 * margin, box.height}), {-margin, 0}};
    // A colour glyph keeps its aspect ratio.
    const int height = std::max(box.height * box.width / width, 1);
    return color_glyph(resized(whole, {box.width + 2 * margin, height}),
                       {-margin, (box.height - height) / 2}, 0);
}

FontStyle style_at(std::size_t index) {
    return {index % 2 == 1, index >= 2};
}

}  // namespace

Typefaces styles_of(const Typeface& regular) {
    Typefaces typefaces;
    for (std::size_t i = 0; i < typefaces.size(); ++i)
        typefaces[i] = regular.with_style(style_at(i));
    return typefaces;
}

ImagePtr ScreenRasterizer::paint(Screen screen, const Theme& theme, bool is_lit) {
    reorder_bidi(screen);
    const Rgba8 background = to_bytes(theme.background);
    std::shared_ptr<Image> image;
    if (!image_ || background != background_) {
        image = std::make_shared<Image>(page_.size_px());
        for (std::size_t i = 0; i < image->bytes().size(); i += 4) {
            std::memcpy(&image->bytes()[i], background.data(), 4);
        }
        background_ = background;
        appearances_.assign(page_.cells.area(), {.paper = background});
    }

    auto last = appearances_.begin();
    for (int row = 0; row < page_.cells.height; ++row) {
        const std::vector<CellAppearance> appearances = row_appearances(screen, row, theme, is_lit);
        for (int column = 0; column < page_.cells.width; ++column, ++last) {
            if (appearances[column] == *last) continue;
            if (!image) {
                image = std::make_shared<Image>(page_.size_px());
                std::ranges::copy(image_->bytes(), image->bytes().begin());
            }
            draw(*image, {column, row}, appearances[column]);
            *last = appearances[column];
        }
    }
    if (image) image_ = std::move(image);
    return image_;
}

Font& ScreenRasterizer::font(std::size_t style) {
    std::unique_ptr<Font>& font = fonts_.at(style);
    if (!font) font = std::make_unique<Font>(typefaces_.at(style), font_px_, style_at(style));
    return *font;
}

const Glyph& ScreenRasterizer::sprite_of(const Cell& cell, bool is_thick) {
    const std::size_t style = (is_thick ? 1 : 0) + (cell.italic ? 2 : 0);
    std::u32string key{static_cast<char32_t>(3 * style + cell.width), cell.code};
    key += cell.marks;
    if (const auto found = sprites_.find(key); found != sprites_.end()) return found->second;
    const Size box{page_.cell_px.width * cell.width, page_.cell_px.height};
    return sprites_[key] = is_box_character(cell.code)
                               ? Glyph{draw_box_character(cell.code, box)}
                               : draw_sprite(font(style), key.substr(1), box,
                                             cell.italic ? page_.cell_px.width : 0);
}

ScreenRasterizer::CellAppearance ScreenRasterizer::appearance_at(const Screen& screen, Offset place,
                                                                 const Theme& theme, bool is_lit) {
    static const Cell empty;
    const bool is_inside = place.x < screen.size.width && place.y < screen.size.height;
    CellAppearance appearance;
    if (is_inside && screen.at(place.x, place.y).width == 0) appearance.own.column = 1;
    const bool has_cursor = screen.cursor == place;
    place.x -= appearance.own.column;
    const Cell& cell = is_inside ? screen.at(place.x, place.y) : empty;
    if (has_cursor || screen.cursor == place) appearance.cursor = theme.cursor;

    Rgba8 ink = color_of(cell.ink, cell.bold && theme.is_bold_bright, theme);
    const bool is_thick = cell.bold && ink == color_of(cell.ink, false, theme);
    appearance.paper = color_of(cell.paper, false, theme);
    if (cell.reverse != (appearance.cursor == CursorShape::Block)) std::swap(ink, appearance.paper);
    if (cell.dim) ink = mix(appearance.paper, ink, theme.dim_opacity);
    if (!cell.conceal && (is_lit || !cell.blink)) {
        if (cell.code != U' ' || !cell.marks.empty())
            appearance.own.sprite = &sprite_of(cell, is_thick);
        appearance.underline = cell.underline;
        appearance.strike = cell.strike;
    }
    if (appearance.own.sprite != nullptr || appearance.underline || appearance.strike ||
        appearance.cursor != CursorShape::None) {
        appearance.own.ink = ink;
    }
    return appearance;
}

std::vector<ScreenRasterizer::CellAppearance> ScreenRasterizer::row_appearances(
    const Screen& screen, int row, const Theme& theme, bool is_lit) {
    std::vector<CellAppearance> appearances(page_.cells.width);
    for (int x = 0; x < page_.cells.width; ++x)
        appearances[x] = appearance_at(screen, {x, row}, theme, is_lit);
    for (int x = 0; x < page_.cells.width; ++x) {
        const Slice& own = appearances[x].own;
        if (own.sprite == nullptr || own.sprite->bearing.x == 0) continue;
        for (const int side : {-1, 1}) {
            const int next = x + side;
            if (next < 0 || next == page_.cells.width) continue;
            const bool is_other_half = appearances[std::max(x, next)].own.column == 1;
            if (is_other_half) continue;
            appearances[next].overhangs.at(side > 0 ? 0 : 1) = {own.sprite, own.column + side,
                                                                own.ink};
        }
    }
    return appearances;
}

void ScreenRasterizer::draw(Image& image, Offset place, const CellAppearance& appearance) {
    const Size cell = page_.cell_px;
    const int line = line_thickness(cell);
    const int baseline = font(0).metrics().ascent_px;
    const int bar =
        appearance.cursor == CursorShape::Bar && appearance.own.column == 0 ? 2 * line : 0;
    for (int y = 0; y < cell.height; ++y) {
        Rgba8* pixels = image.row<Rgba8>(page_.padding_px.y + place.y * cell.height + y) +
                        page_.padding_px.x + std::ptrdiff_t{place.x} * cell.width;
        std::fill_n(pixels, cell.width, appearance.paper);
        for (const Slice& slice :
             {appearance.overhangs[0], appearance.overhangs[1], appearance.own}) {
            if (slice.sprite == nullptr) continue;
            const Glyph& sprite = *slice.sprite;
            const Offset from{slice.column * cell.width - sprite.bearing.x, y - sprite.bearing.y};
            if (from.y < 0 || from.y >= sprite.coverage.size().height) continue;
            for (int x = 0; x < cell.width; ++x) {
                pixels[x] =
                    sprite.has_color()
                        ? over(sprite.color.row<Rgba8>(from.y)[from.x + x], pixels[x])
                        : mix(pixels[x], slice.ink, sprite.coverage.row(from.y)[from.x + x]);
            }
        }

        const auto crosses = [&](int top, int thickness) {
            top = std::min(top, cell.height - thickness);
            return y >= top && y < top + thickness;
        };
        const bool is_ruled =
            (appearance.underline && crosses(baseline + line, line)) ||
            (appearance.strike && crosses(baseline * 2 / 3, line)) ||
            (appearance.cursor == CursorShape::Underline && crosses(baseline, 2 * line));
        std::fill_n(pixels, is_ruled ? cell.width : std::min(bar, cell.width), appearance.own.ink);
    }
}

}  // namespace retrofx::text
