#include "text/layout.h"

#include <algorithm>
#include <cmath>

namespace retrofx::text {
namespace {

constexpr int kSpacesInTab = 4;

struct Line {
    std::vector<double> pens;  ///< Of its characters; the last line also has that of the end.
    double width = 0;
    bool splits_a_word = false;
};

bool is_blank(char32_t character) {
    return character == ' ' || character == '\t';
}

double advance_of(Font& font, char32_t character) {
    return character == '\t' ? kSpacesInTab * font.glyph(' ').advance_px
                             : font.glyph(character).advance_px;
}

Line first_line(Font& font, std::u32string_view text, const LayoutRules& rules) {
    Line line;
    double pen = 0;
    double word_end = 0;
    std::size_t break_at = 0;
    double width_at_break = 0;
    for (std::size_t i = 0; i < text.size() && text[i] != '\n'; ++i) {
        if (i > 0) pen += font.kerning_px(text[i - 1], text[i]);
        const double advance = advance_of(font, text[i]);
        if (!is_blank(text[i])) {
            if (word_end > 0 && is_blank(text[i - 1])) {
                break_at = i;
                width_at_break = word_end;
            }
            if (word_end > 0 && pen + advance > rules.wrap_px) {
                line.splits_a_word = break_at == 0;
                if (line.splits_a_word) return line;
                line.pens.resize(break_at);
                line.width = width_at_break;
                return line;
            }
            word_end = pen + advance;
        }
        line.pens.push_back(pen);
        if (advance == 0) continue;
        line.width = pen + advance;
        pen = line.width + rules.letter_spacing_px;
    }
    line.pens.push_back(pen);
    return line;
}

/// Halves go one way on both sides of 0, so that spacing stays even.
int nearest(double px) {
    return static_cast<int>(std::clamp(std::floor(px + 0.5), -1e9, 1e9));
}

}  // namespace

Layout lay_out(Font& font, std::u32string_view text, const LayoutRules& rules) {
    std::vector<Line> lines;
    for (std::size_t done = 0; done <= text.size(); done += lines.back().pens.size()) {
        lines.push_back(first_line(font, text.substr(done), rules));
    }

    const FontMetrics& metrics = font.metrics();
    const double pitch = metrics.line_height_px * rules.line_spacing;
    Layout layout;
    layout.size.y = pitch * static_cast<double>(lines.size() - 1) + metrics.line_height_px;
    double baseline = rules.anchor.y - rules.align.y * layout.size.y + metrics.ascent_px;
    for (const Line& line : lines) {
        const double left = rules.anchor.x - rules.align.x * line.width;
        for (const double pen : line.pens) {
            layout.pens.push_back({nearest(left + pen), nearest(baseline)});
        }
        layout.size.x = std::max(layout.size.x, line.width);
        layout.splits_a_word = layout.splits_a_word || line.splits_a_word;
        baseline += pitch;
    }
    return layout;
}

}  // namespace retrofx::text
