#include "effects/sources/panel/lettering.h"

#include "text/terminal/unicode.h"

namespace retrofx::effects::panel {
namespace {

constexpr double kUsualHeightPx = 16;

}  // namespace

text::Font& Lettering::font(double height_px) {
    const int height = static_cast<int>(std::clamp(height_px, 4.0, text::kMostFontHeightPx));
    std::shared_ptr<text::Font>& font = fonts_[height];
    if (!font) font = open_font(setting_, height);
    return *font;
}

std::u32string Lettering::read(const param::Setting& words) {
    std::u32string characters = text::characters_of(words.text());
    std::ranges::replace(characters, U'\t', U' ');
    check_glyphs(font(kUsualHeightPx), characters, words.location, scene_);
    return characters;
}

void Lettering::warn(const param::Setting& where, const std::string& message) const {
    scene_.warnings.push_back(where.location.prefix(message));
}

Vec2 size_of(text::Font& font, std::u32string_view line) {
    double width = 0;
    for (const char32_t each : line) width += font.glyph(each).advance_px;
    return {width, static_cast<double>(font.metrics().line_height_px)};
}

std::vector<std::u32string> wrap(text::Font& font, std::u32string_view words, double width_px) {
    std::vector<std::u32string> lines(1);
    double width = 0;
    for (const char32_t each : words) {
        if (each == U'\n') {
            lines.emplace_back();
            width = 0;
            continue;
        }
        const double advance = font.glyph(each).advance_px;
        if (each != U' ' && width > 0 && width + advance > width_px) {
            const std::size_t space = lines.back().rfind(U' ');
            std::u32string word;
            if (space != std::u32string::npos) {
                word = lines.back().substr(space + 1);
                lines.back().resize(space);
            }
            width = size_of(font, word).x;
            lines.push_back(std::move(word));
        }
        lines.back() += each;
        width += advance;
    }
    return lines;
}

void write(const Painter& painter, text::Font& font, std::u32string_view line, Vec2 corner,
           Ink ink) {
    Vec2 pen = corner + Vec2{0, static_cast<double>(font.metrics().ascent_px)};
    for (std::size_t i = 0; i < line.size(); ++i) {
        const text::Glyph& glyph = font.glyph(line[i]);
        const Box box{{std::round(pen.x) + glyph.bearing.x, std::round(pen.y) + glyph.bearing.y},
                      to_vec2(glyph.coverage.size())};
        const double share = static_cast<double>(i) / static_cast<double>(line.size());
        painter.shade(box, ink, [&](Vec2 at) {
            const Vec2 place = at - box.corner;
            const std::uint8_t* row = glyph.coverage.row(static_cast<int>(place.y));
            return Dab{row[static_cast<int>(place.x)] / 255.0, share};
        });
        pen.x += glyph.advance_px;
    }
}

}  // namespace retrofx::effects::panel
