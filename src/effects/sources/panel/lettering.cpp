#include "effects/sources/panel/lettering.h"

#include "text/characters.h"

namespace retrofx::effects::panel {
namespace {

constexpr double kDefaultHeightPx = 16;

/// A panel has one colour, so an emoji is drawn as its brightness.
double coverage_at(const text::Glyph& glyph, int x, int y) {
    const double coverage = glyph.coverage.row(y)[x] / 255.0;
    if (!glyph.has_color()) return coverage;
    const text::Rgba8 color = glyph.color.row<text::Rgba8>(y)[x];
    return coverage * std::max({color[0], color[1], color[2]}) / 255.0;
}

}  // namespace

text::Font& Lettering::font(double height_px) {
    const int height = static_cast<int>(std::clamp(height_px, 4.0, text::kMaxFontHeightPx));
    std::shared_ptr<text::Font>& font = fonts_[height];
    if (!font) font = open_font(setting_, height);
    return *font;
}

std::u32string Lettering::read(const param::Setting& words) {
    std::u32string characters = text::characters_of(words.text());
    std::ranges::replace(characters, U'\t', U' ');
    check_glyphs(font(kDefaultHeightPx), characters, words.location, scene_);
    return characters;
}

void Lettering::warn(const param::Setting& where, const std::string& message) const {
    scene_.warnings.push_back(where.location.prefix(message));
}

void write(const Painter& painter, const text::Line& line, Ink ink) {
    for (const text::PlacedGlyph& each : line.glyphs) {
        const text::Glyph& glyph = *each.glyph;
        const Box box{{static_cast<double>(each.pen.x + glyph.bearing.x),
                       static_cast<double>(each.pen.y + glyph.bearing.y)},
                      to_vec2(glyph.coverage.size())};
        const double share = static_cast<double>(each.character - line.begin) /
                             static_cast<double>(line.end - line.begin);
        painter.shade(box, ink, [&](Vec2 at) {
            const Vec2 place = at - box.corner;
            return Dab{coverage_at(glyph, static_cast<int>(place.x), static_cast<int>(place.y)),
                       share};
        });
    }
}

void write(const Painter& painter, text::Font& font, std::u32string_view label, Vec2 corner,
           Ink ink) {
    const text::Layout layout = lay_out(font, label, {.anchor = corner});
    for (const text::Line& line : layout.lines) write(painter, line, ink);
}

}  // namespace retrofx::effects::panel
