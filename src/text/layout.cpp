#include "text/layout.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <string>

#include "text/bidi.h"
#include "text/characters.h"

namespace retrofx::text {
namespace {

constexpr char32_t kZeroWidthSpace = 0x200b;
constexpr char32_t kWordJoiner = 0x2060;

/// Rounds halves up on both sides of 0, so that spacing stays even.
int nearest(double px) {
    return static_cast<int>(std::clamp(std::floor(px + 0.5), -1e9, 1e9));
}

/// One line's glyphs from left to right.
std::vector<ShapedGlyph> shape_line(Font& font, std::u32string_view line,
                                    std::span<const BidiLevel> levels, const LayoutRules& rules) {
    const std::vector<std::size_t> order = visual_order(levels);
    std::vector<ShapedGlyph> glyphs;
    for (std::size_t first = 0, last = 0; first < order.size(); first = ++last) {
        const BidiLevel level = levels[order[first]];
        while (last + 1 < order.size() && levels[order[last + 1]] == level &&
               (order[last + 1] == order[last] + 1 || order[last + 1] + 1 == order[last])) {
            ++last;
        }
        const auto [low, high] = std::minmax(order[first], order[last]);
        const std::vector<ShapedGlyph> run = font.shape(
            {line, low, high + 1, is_right_to_left(level), rules.letter_spacing_px == 0});
        glyphs.insert(glyphs.end(), run.begin(), run.end());
    }
    return glyphs;
}

/// Where a line ends.
struct Break {
    enum class Kind { End, Plain, Hyphen, InsideWord };

    Kind kind = Kind::End;
    std::size_t next = 0;  ///< The first character of the next line.
};

/// A shaped line that is not yet aligned. Positions are relative to its left end.
struct MeasuredLine {
    std::vector<ShapedGlyph> glyphs;  ///< Each `offset` includes the pen's position.
    std::vector<double> carets;
    std::size_t length = 0;
    double width = 0;
};

/// Text between two line breaks.
class Paragraph {
public:
    Paragraph(Font& font, std::u32string_view text, const LayoutRules& rules)
        : font_(font),
          text_(text),
          rules_(rules),
          bidi_(resolve_bidi(text)),
          advances_(text.size()) {
        for (const ShapedGlyph& each : shape_line(font, text, bidi_.levels, rules)) {
            advances_[each.cluster] += each.advance_px;
        }
    }

    /// The last break that leaves the line from `begin` within the wrapping width.
    Break find_break(std::size_t begin) const {
        std::optional<Break> last;
        double pen = 0;
        bool has_word = false;
        for (std::size_t i = begin; i < text_.size(); ++i) {
            if (advances_[i] == 0) continue;
            if (!is_blank(text_[i])) {
                if (const auto kind = has_word ? break_before(i, pen) : std::nullopt) {
                    last = {*kind, i};
                }
                if (has_word && pen + advances_[i] > rules_.wrap_px) {
                    return last.value_or(Break{Break::Kind::InsideWord, i});
                }
                has_word = true;
            }
            pen += advances_[i] + spacing_at(text_[i]);
        }
        return {Break::Kind::End, text_.size()};
    }

    /// Shapes a line again by itself, since kerning and joining stop at its ends.
    MeasuredLine measure(std::size_t begin, Break end) const {
        std::u32string shown(text_.substr(begin, end.next - begin));
        const bool is_last = end.kind == Break::Kind::End;
        while (!is_last && !shown.empty() && is_blank(shown.back())) shown.pop_back();
        if (end.kind == Break::Kind::Hyphen) shown[shown.rfind(kSoftHyphen)] = '-';
        const auto levels = std::span(bidi_.levels).subspan(begin, shown.size());

        MeasuredLine line{shape_line(font_, shown, levels, rules_), {}, shown.size()};
        const double cell = font_.metrics().cell_width_px;
        std::vector<std::optional<double>> carets(shown.size());
        double pen = 0;
        for (auto glyph = line.glyphs.begin(); glyph != line.glyphs.end();) {
            const std::size_t cluster = glyph->cluster;
            const double left = pen;
            for (; glyph != line.glyphs.end() && glyph->cluster == cluster; ++glyph) {
                glyph->offset.x += pen;
                pen += glyph->advance_px;
            }
            if (pen == left) continue;
            carets[cluster] = is_right_to_left(levels[cluster]) ? pen - cell : left;
            line.width = pen;
            pen += spacing_at(shown[cluster]);
        }

        // After the last glyph, the caret advances over the blanks at which the line wrapped.
        double caret = bidi_.is_right_to_left ? line.width - pen - cell : pen;
        line.carets.resize(shown.size());
        double following = caret;
        for (std::size_t i = shown.size(); i-- > 0;) {
            line.carets[i] = following = carets[i].value_or(following);
        }
        for (std::size_t i = begin + shown.size(); i < end.next; ++i) {
            line.carets.push_back(caret);
            caret += (bidi_.is_right_to_left ? -1 : 1) * (advances_[i] + rules_.letter_spacing_px);
        }
        if (is_last) line.carets.push_back(caret);
        return line;
    }

private:
    /// Letter spacing is not applied to cursive scripts, since it would break their joins.
    double spacing_at(char32_t character) const {
        return is_cursive(character) ? 0 : rules_.letter_spacing_px;
    }

    /// The break opportunity before `index`, which follows a word and would be drawn at `pen`.
    std::optional<Break::Kind> break_before(std::size_t index, double pen) const {
        std::size_t start = index;
        while (start > 1 && is_ignorable(text_[start - 1])) --start;
        const auto has = [&](char32_t code) {
            return text_.substr(start, index - start).find(code) != std::u32string::npos;
        };
        const char32_t before = text_[start - 1];
        if (is_blank(before) || has(kZeroWidthSpace)) return Break::Kind::Plain;
        if (has(kWordJoiner)) return std::nullopt;
        if (has(kSoftHyphen) && pen + font_.glyph('-').advance_px <= rules_.wrap_px) {
            return Break::Kind::Hyphen;
        }
        if (breaks_between(before, text_[index])) return Break::Kind::Plain;
        return std::nullopt;
    }

    Font& font_;
    std::u32string_view text_;
    const LayoutRules& rules_;
    Bidi bidi_;
    std::vector<double> advances_;  ///< A cluster's advance is stored at its first character.
};

}  // namespace

bool Layout::has_color() const {
    return std::ranges::any_of(lines, [](const Line& line) {
        return std::ranges::any_of(line.glyphs, &Glyph::has_color, &PlacedGlyph::glyph);
    });
}

Layout lay_out(Font& font, std::u32string_view text, const LayoutRules& rules) {
    Layout layout;
    std::vector<MeasuredLine> lines;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t length = std::min(text.find('\n', start), text.size()) - start;
        const Paragraph paragraph(font, text.substr(start, length), rules);
        for (Break end{Break::Kind::Plain}; end.kind != Break::Kind::End;) {
            const std::size_t begin = end.next;
            end = paragraph.find_break(begin);
            lines.push_back(paragraph.measure(begin, end));
            if (end.kind == Break::Kind::InsideWord) layout.splits_a_word = true;
        }
        start += length + 1;
    }

    const FontMetrics& metrics = font.metrics();
    const double pitch = metrics.line_height_px * rules.line_spacing;
    layout.size.y = pitch * static_cast<double>(lines.size() - 1) + metrics.line_height_px;
    double baseline = rules.anchor.y - rules.align.y * layout.size.y + metrics.ascent_px;
    for (const MeasuredLine& measured : lines) {
        const double left = rules.anchor.x - rules.align.x * measured.width;
        const std::size_t begin = layout.carets.size();
        Line& line = layout.lines.emplace_back(Line{{}, begin, begin + measured.length});
        for (const ShapedGlyph& each : measured.glyphs) {
            const Offset pen{nearest(left + each.offset.x),
                             nearest(baseline) + nearest(each.offset.y)};
            line.glyphs.push_back({each.glyph, pen, begin + each.cluster});
        }
        for (const double caret : measured.carets) {
            layout.carets.push_back({nearest(left + caret), nearest(baseline)});
        }
        layout.size.x = std::max(layout.size.x, measured.width);
        baseline += pitch;
    }
    return layout;
}

}  // namespace retrofx::text
