#include "text/bidi.h"

#include <algorithm>
#include <new>
#include <numeric>

#include <fribidi.h>

namespace retrofx::text {
namespace {

struct Characters {
    explicit Characters(std::u32string_view text)
        : codes(text.begin(), text.end()),
          types(text.size()),
          count(static_cast<FriBidiStrIndex>(text.size())) {
        fribidi_get_bidi_types(codes.data(), count, types.data());
    }

    std::vector<FriBidiChar> codes;
    std::vector<FriBidiCharType> types;
    FriBidiStrIndex count;
};

}  // namespace

Bidi resolve_bidi(std::u32string_view paragraph) {
    Bidi bidi{std::vector<BidiLevel>(paragraph.size())};
    if (!has_right_to_left(paragraph)) return bidi;
    const Characters text(paragraph);
    std::vector<FriBidiBracketType> brackets(paragraph.size());
    fribidi_get_bracket_types(text.codes.data(), text.count, text.types.data(), brackets.data());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (fribidi_get_par_embedding_levels_ex(text.types.data(), brackets.data(), text.count,
                                            &direction, bidi.levels.data()) == 0) {
        throw std::bad_alloc();
    }
    bidi.is_right_to_left = direction == FRIBIDI_PAR_RTL;
    return bidi;
}

std::vector<std::size_t> visual_order(std::span<const BidiLevel> levels) {
    std::vector<std::size_t> order(levels.size());
    std::iota(order.begin(), order.end(), 0);
    // Rule L2: from the highest level down, reverse each run of that level or higher.
    for (BidiLevel level = levels.empty() ? BidiLevel{} : std::ranges::max(levels); level > 0;
         --level) {
        const auto is_in_run = [&](std::size_t index) { return levels[index] >= level; };
        for (auto end = order.begin(); end != order.end();) {
            const auto begin = std::find_if(end, order.end(), is_in_run);
            end = std::find_if_not(begin, order.end(), is_in_run);
            std::reverse(begin, end);
        }
    }
    return order;
}

bool has_right_to_left(std::u32string_view text) {
    constexpr char32_t kFirstHebrew = 0x590;
    return std::ranges::any_of(text, [](char32_t code) {
        return code >= kFirstHebrew && FRIBIDI_IS_RTL(fribidi_get_bidi_type(code)) != 0;
    });
}

std::u32string presentation_forms(std::u32string_view line, std::span<const BidiLevel> levels) {
    Characters text(line);
    std::vector<FriBidiArabicProp> joining(line.size());
    fribidi_get_joining_types(text.codes.data(), text.count, joining.data());
    fribidi_join_arabic(text.types.data(), text.count, levels.data(), joining.data());
    fribidi_shape(FRIBIDI_FLAG_SHAPE_MIRRORING | FRIBIDI_FLAG_SHAPE_ARAB_PRES, levels.data(),
                  text.count, joining.data(), text.codes.data());
    return {text.codes.begin(), text.codes.end()};
}

}  // namespace retrofx::text
