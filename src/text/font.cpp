#include "text/font.h"

#include <algorithm>
#include <iterator>
#include <map>

#include <fmt/core.h>
#include <hb.h>

#include "base/error.h"
#include "text/characters.h"
#include "text/face.h"

namespace retrofx::text {
namespace {

constexpr int kSpacesInTab = 4;
/// Longer graphemes are shaped in pieces, since HarfBuzz's time is quadratic in the number of
/// marks.
constexpr std::size_t kMaxGraphemeLength = 64;

Glyph hollow_box(const FontMetrics& metrics) {
    const int line =
        std::max(metrics.dot_px, metrics.line_height_px / 16 / metrics.dot_px * metrics.dot_px);
    const Size size{std::max(metrics.cell_width_px - 2 * line, 1),
                    std::max(metrics.ascent_px - 2 * line, 1)};
    Image coverage = Image::cleared(size, PixelFormat::Gray8);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int inset = std::min({x, y, size.width - 1 - x, size.height - 1 - y});
            if (inset < line) coverage.row(y)[x] = 255;
        }
    }
    return {std::move(coverage), {line, -size.height}, static_cast<double>(metrics.cell_width_px)};
}

/// Returns HB_SCRIPT_COMMON for characters that scripts share, such as digits and punctuation.
hb_script_t script_of(char32_t code_point) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code_point);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

bool covers(const Face& face, std::u32string_view characters) {
    return std::ranges::all_of(characters, [&](char32_t each) { return face.index_of(each) != 0; });
}

/// A span of a run with one face and one script. If `face` is null, it is one character.
struct Item {
    std::size_t begin = 0;
    std::size_t end = 0;
    Face* face = nullptr;
    hb_script_t script = HB_SCRIPT_COMMON;
};

void append(std::vector<Item>& items, const Item& next) {
    if (!items.empty() && next.face != nullptr && items.back().face == next.face) {
        Item& last = items.back();
        if (last.script == HB_SCRIPT_COMMON) last.script = next.script;
        if (next.script == last.script || next.script == HB_SCRIPT_COMMON) {
            last.end = next.end;
            return;
        }
    }
    items.push_back(next);
}

}  // namespace

struct Font::State {
    State(const Typeface& typeface, double height_px, FontStyle wanted)
        : style(wanted), face(typeface, {height_px, wanted}) {}

    /// The best matching installed font that has all of `characters`, or null.
    Face* fallback_for(const std::u32string& characters, bool prefers_color) {
        if (const auto known = chosen.find({characters, prefers_color}); known != chosen.end()) {
            return known->second;
        }
        if (!fallbacks) fallbacks.emplace(face.is_monospace());
        Face* found = nullptr;
        if (const auto place = fallbacks->find(characters, prefers_color)) {
            if (!fallback_faces.contains(*place)) {
                Typeface typeface = Typeface::from_file(place->path);
                typeface.index = place->index;
                const FontMetrics& metrics = face.metrics();
                fallback_faces.try_emplace(
                    *place, std::move(typeface),
                    Face::Request{static_cast<double>(metrics.line_height_px), style,
                                  face.is_bitmap() ? metrics.dot_px : 0});
            }
            found = &fallback_faces.at(*place);
        }
        return chosen[{characters, prefers_color}] = found;
    }

    /// Chooses a face. It prefers that of `last`, the previous item, so that a word stays in one
    /// font.
    Face* face_for(std::u32string_view grapheme, const Item& last) {
        if (is_control(grapheme.front())) return nullptr;
        std::u32string visible(grapheme);
        std::erase_if(visible, is_ignorable);
        if (visible.empty()) return last.face != nullptr ? last.face : &face;

        const bool is_own = covers(face, visible);
        // Prefer a bitmap font's own symbol, unless a selector or a sequence asks for an emoji.
        const bool keeps_own =
            is_own && (face.has_color() || (face.is_bitmap() && grapheme.size() == 1));
        if (!keeps_own && is_emoji(grapheme)) {
            Face* found = fallback_for(visible, true);
            if (found != nullptr && found->has_color()) return found;
        }
        if (is_own) return &face;
        const bool continues = last.face != nullptr && last.script != HB_SCRIPT_COMMON &&
                               last.script == script_of(visible.front());
        return continues && covers(*last.face, visible) ? last.face : fallback_for(visible, false);
    }

    std::vector<Item> itemize(const Run& run) {
        std::vector<Item> items;
        std::size_t at = run.begin;
        const auto find = [&](std::u32string_view characters) {
            return face_for(characters, items.empty() ? Item{} : items.back());
        };
        const auto add = [&](std::size_t length, Face* owner) {
            const hb_script_t script = script_of(run.line[at]);
            for (std::size_t done = 0; done < length; done += kMaxGraphemeLength) {
                const Item item{at + done, at + std::min(done + kMaxGraphemeLength, length), owner,
                                script};
                if (done == 0) append(items, item);
                if (done > 0) items.push_back(item);
            }
            at += length;
        };
        for (const auto grapheme : graphemes_of(run.line.substr(at, run.end - at))) {
            if (Face* owner = find(grapheme)) {
                add(grapheme.size(), owner);
                continue;
            }
            for (std::size_t i = 0; i < grapheme.size(); ++i) add(1, find(grapheme.substr(i, 1)));
        }
        return items;
    }

    /// The glyph for a character that no face has.
    const Glyph& placeholder(char32_t code_point) {
        if (is_control(code_point) || is_ignorable(code_point)) return nothing;
        if (missing.empty()) box = hollow_box(face.metrics());
        missing.insert(code_point);
        return box;
    }

    FontStyle style;
    Face face;
    std::optional<Fallbacks> fallbacks;
    std::map<Fallbacks::Place, Face> fallback_faces;
    std::map<std::pair<std::u32string, bool>, Face*> chosen;
    Glyph nothing;
    Glyph box;
    std::set<char32_t> missing;
};

Font::Font(const Typeface& typeface, double height_px, FontStyle style) {
    if (height_px > kMaxFontHeightPx) {
        throw InputError(fmt::format("text {:.0f} pixels high is past the limit of {}", height_px,
                                     kMaxFontHeightPx));
    }
    state_ = std::make_unique<State>(typeface, std::max(height_px, 1.0), style);
}

Font::~Font() = default;

const FontMetrics& Font::metrics() const {
    return state_->face.metrics();
}

bool Font::is_bitmap() const {
    return state_->face.is_bitmap();
}

std::vector<ShapedGlyph> Font::shape(const Run& run) {
    std::vector<Item> items = state_->itemize(run);
    if (run.is_right_to_left) std::ranges::reverse(items);
    std::vector<ShapedGlyph> glyphs;
    for (const Item& item : items) {
        if (item.face != nullptr) {
            Run part = run;
            part.begin = item.begin;
            part.end = item.end;
            std::ranges::copy(item.face->shape(part, item.script), std::back_inserter(glyphs));
            continue;
        }
        const char32_t code_point = run.line[item.begin];
        const Glyph& shown = state_->placeholder(code_point);
        glyphs.push_back(
            {&shown, item.begin,
             code_point == '\t' ? kSpacesInTab * glyph(' ').advance_px : shown.advance_px});
    }
    return glyphs;
}

const Glyph& Font::glyph(char32_t code_point) {
    Face* owner = &state_->face;
    if (is_control(code_point) || is_ignorable(code_point)) {
        owner = nullptr;
    } else if (owner->index_of(code_point) == 0) {
        owner = state_->fallback_for({code_point}, false);
    }
    return owner != nullptr ? owner->glyph(owner->index_of(code_point))
                            : state_->placeholder(code_point);
}

const std::set<char32_t>& Font::missing() const {
    return state_->missing;
}

}  // namespace retrofx::text
