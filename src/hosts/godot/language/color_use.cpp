#include "hosts/godot/language/color_use.h"

#include <algorithm>

namespace retrofx::hosts::godot {
namespace {

/// One bit for each of red, green, blue and alpha.
using Channels = unsigned;
constexpr Channels kRgb = 0b0111;
constexpr Channels kRgba = 0b1111;

/// Parses the optional swizzle that follows the word COLOR.
Channels take_channels(Cursor& cursor) {
    if (!cursor.take_if(".")) return kRgba;
    Channels channels = 0;
    for (const std::size_t each : swizzle_of(cursor.take().text)) channels |= 1U << each;
    return channels;
}

ColorUse color_use_in(const Definition& fragment) {
    Channels replaced = 0;  // Overwritten on every path so far.
    Channels pending = 0;   // Overwritten once the current statement ends.
    Channels written = 0;   // Written on any path.
    int depth = 0;
    bool is_too_late = false;  // Later writes no longer count as replacing.
    bool starts_statement = false;
    for (Cursor cursor(fragment.tokens, {}); !cursor.is_done();) {
        const Token& token = cursor.take();
        if (token == "COLOR") {
            const Channels channels = take_channels(cursor);
            if (cursor.peek() == "=") {
                written |= channels;
                if (depth == 1 && starts_statement && !is_too_late) pending = channels;
            } else if ((channels & kRgb & ~replaced) != 0) {
                return ColorUse::Needed;
            } else if ((channels & ~replaced) != 0) {
                is_too_late = true;  // Its alpha has been read.
            }
        }
        if (token == ";") replaced |= pending;
        if (token == "{" || token == "(") ++depth;
        if (token == "}" || token == ")") --depth;
        is_too_late |= token == "return";
        starts_statement = is_one_of(token.text, {";", "{", "}"});
    }
    if (replaced == kRgba) return ColorUse::None;
    return (written & kRgb) == kRgb ? ColorUse::Remains : ColorUse::Needed;
}

}  // namespace

ColorUse color_use_of(const Outline& outline, int version) {
    if (outline.is_spatial || outline.names.contains("TEXTURE")) return ColorUse::None;
    const Definition* fragment = outline.function("fragment");
    if (version == 4) return fragment != nullptr ? color_use_in(*fragment) : ColorUse::Needed;

    // Godot 3 does not apply the texture if any function mentions COLOR.
    const bool is_named = std::ranges::any_of(
        outline.definitions, [](const Definition& each) { return mentions(each.tokens, "COLOR"); });
    return is_named ? ColorUse::None : ColorUse::Needed;
}

}  // namespace retrofx::hosts::godot
