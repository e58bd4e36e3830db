#include "text/terminal/painter.h"

#include <cstring>

#include "text/terminal/box_drawing.h"

namespace retrofx::text {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

Rgba to_bytes(const Vec4& color) {
    Rgba bytes{};
    std::ranges::transform(color, bytes.begin(), [](double channel) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(channel, 0.0, 1.0) * 255));
    });
    return bytes;
}

/// Straight alpha in and out, and premultiplied between.
Rgba mix(Rgba from, Rgba to, int share_of_255) {
    if (share_of_255 == 0 || share_of_255 == 255) return share_of_255 == 0 ? from : to;
    const int from_weight = from[3] * (255 - share_of_255);
    const int to_weight = to[3] * share_of_255;
    const int total = from_weight + to_weight;
    Rgba result{0, 0, 0, static_cast<std::uint8_t>((total + 127) / 255)};
    for (int i = 0; i < 3 && total > 0; ++i) {
        result[i] = static_cast<std::uint8_t>(
            (from[i] * from_weight + to[i] * to_weight + total / 2) / total);
    }
    return result;
}

/// xterm's: after the named 16, a cube of 6 levels a side, and then 24 greys.
Rgba indexed_color(int index, const Theme& theme) {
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

/// As on a tube, bold is brighter and no thicker.
Rgba color_of(Ink ink, bool is_bold, const Theme& theme) {
    const int index = ink.value[0];
    if (ink.kind == Ink::Kind::Background) return to_bytes(theme.background);
    if (ink.kind == Ink::Kind::Rgb) return {ink.value[0], ink.value[1], ink.value[2], 255};
    if (ink.kind == Ink::Kind::Indexed) {
        return indexed_color(is_bold && index < 8 ? index + 8 : index, theme);
    }
    const auto brightness = [](const Vec4& color) { return color[0] + color[1] + color[2]; };
    const std::uint8_t most = brightness(theme.foreground) < brightness(theme.background) ? 0 : 255;
    const Rgba plain = to_bytes(theme.foreground);
    return mix(plain, {most, most, most, plain[3]}, is_bold ? 140 : 0);
}

/// Centred in the box, and squeezed into it if it comes from a wider font.
Image glyph_in_box(Font& font, char32_t code, Size box) {
    const Glyph& glyph = font.glyph(code);
    const int advance = static_cast<int>(std::lround(glyph.advance_px));
    const int width = std::max(box.width, advance);
    Image whole = Image::cleared({width, box.height}, PixelFormat::Gray8);
    stamp(whole, glyph, {(width - advance) / 2, font.metrics().ascent_px});
    if (width == box.width) return whole;

    Image squeezed(box, PixelFormat::Gray8);
    for (int y = 0; y < box.height; ++y) {
        for (int x = 0; x < box.width; ++x) {
            int sum = 0;
            for (int i = x * width; i < (x + 1) * width; ++i) sum += whole.row(y)[i / box.width];
            squeezed.row(y)[x] = static_cast<std::uint8_t>(sum / width);
        }
    }
    return squeezed;
}

}  // namespace

ImagePtr Painter::paint(const Screen& screen, const Theme& theme, bool is_lit) {
    const Rgba background = to_bytes(theme.background);
    std::shared_ptr<Image> image;
    if (!image_ || background != background_) {
        image = std::make_shared<Image>(page_.size_px());
        for (std::size_t i = 0; i < image->bytes().size(); i += 4) {
            std::memcpy(&image->bytes()[i], background.data(), 4);
        }
        background_ = background;
        looks_.assign(page_.cells.area(), {.ink = background, .paper = background});
    }

    auto last = looks_.begin();
    for (int row = 0; row < page_.cells.height; ++row) {
        for (int column = 0; column < page_.cells.width; ++column, ++last) {
            const Look look = look_at(screen, {column, row}, theme, is_lit);
            if (look == *last) continue;
            if (!image) {
                image = std::make_shared<Image>(page_.size_px());
                std::ranges::copy(image_->bytes(), image->bytes().begin());
            }
            draw(*image, {column, row}, look);
            *last = look;
        }
    }
    if (image) image_ = std::move(image);
    return image_;
}

Painter::Look Painter::look_at(const Screen& screen, Offset place, const Theme& theme,
                               bool is_lit) {
    Look look;
    Cell cell;
    if (place.x < screen.size.width && place.y < screen.size.height) {
        if (place.x > 0 && screen.at(place.x - 1, place.y).width == 2) look.part = 1;
        place.x -= look.part;
        cell = screen.at(place.x, place.y);
    }
    look.width = std::max(cell.width, 1);
    look.ink = color_of(cell.ink, cell.bold, theme);
    look.paper = color_of(cell.paper, false, theme);
    if (cell.dim) look.ink = mix(look.paper, look.ink, 140);
    if (screen.cursor == place) look.cursor = theme.cursor;
    if (cell.reverse != (look.cursor == CursorShape::Block)) std::swap(look.ink, look.paper);
    if (is_lit || !cell.blink) {
        look.code = cell.code;
        look.underline = cell.underline;
        look.strike = cell.strike;
    }
    const bool is_blank =
        look.code == U' ' && !look.underline && !look.strike && look.cursor == CursorShape::None;
    if (is_blank) look.ink = look.paper;
    return look;
}

const Image& Painter::mask_of(char32_t code, int width) {
    auto found = masks_.find({code, width});
    if (found == masks_.end()) {
        const Size box{page_.cell_px.width * width, page_.cell_px.height};
        Image mask = is_box_character(code) ? draw_box_character(code, box)
                                            : glyph_in_box(*font_, code, box);
        found = masks_.emplace(std::pair(code, width), std::move(mask)).first;
    }
    return found->second;
}

void Painter::draw(Image& image, Offset place, const Look& look) {
    const Size cell = page_.cell_px;
    const int line = line_thickness(cell);
    const int baseline = font_->metrics().ascent_px;
    const int bar = look.cursor == CursorShape::Bar && look.part == 0 ? 2 * line : 0;
    const Image& mask = mask_of(look.code, look.width);
    for (int y = 0; y < cell.height; ++y) {
        const auto crosses = [&](int top, int thickness) {
            top = std::min(top, cell.height - thickness);
            return y >= top && y < top + thickness;
        };
        const bool is_ruled =
            (look.underline && crosses(baseline + line, line)) ||
            (look.strike && crosses(baseline * 2 / 3, line)) ||
            (look.cursor == CursorShape::Underline && crosses(baseline, 2 * line));
        Rgba* pixels = image.row<Rgba>(page_.padding_px.y + place.y * cell.height + y);
        const int left = page_.padding_px.x + place.x * cell.width;
        for (int x = 0; x < cell.width; ++x) {
            const int coverage = mask.row(y)[look.part * cell.width + x];
            pixels[left + x] = mix(look.paper, look.ink, is_ruled || x < bar ? 255 : coverage);
        }
    }
}

}  // namespace retrofx::text
