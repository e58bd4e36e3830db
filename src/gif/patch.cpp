#include "gif/patch.h"

#include <initializer_list>
#include <string_view>

namespace retrofx::gif {
namespace {

constexpr int kHasTable = 0x80;

void append_bytes(Bytes& out, std::initializer_list<int> values) {
    for (const int value : values) out.push_back(static_cast<std::uint8_t>(value));
}

void append_words(Bytes& out, std::initializer_list<int> values) {
    for (const int value : values) append_bytes(out, {value % 256, value / 256});
}

void append_table(Bytes& out, std::vector<Pixel> colors) {
    colors.resize(std::size_t{1} << index_bits(colors));
    for (const Pixel color : colors) {
        append_bytes(out, {channel(color, 0), channel(color, 1), channel(color, 2)});
    }
}

}  // namespace

void append_header(Bytes& out, Size screen, const std::vector<Pixel>& colors) {
    constexpr int kEightBitChannels = 0x70;
    for (const char letter : std::string_view("GIF89a")) append_bytes(out, {letter});
    append_words(out, {screen.width, screen.height});
    const int background = static_cast<int>(colors.size() % 256);
    append_bytes(out, {kHasTable | kEightBitChannels | (index_bits(colors) - 1), background, 0});
    append_table(out, colors);
}

void append_patch(Bytes& out, const Patch& patch, bool own_colors) {
    const int transparent_index = static_cast<int>(patch.colors.size());
    const int disposal = patch.clear_after ? 2 : 1;
    const int flags = disposal * 4 + (transparent_index < 256 ? 1 : 0);
    append_bytes(out, {'!', 0xf9, 4, flags, 0, 0, transparent_index % 256, 0});

    const auto [left, top, right, bottom] = patch.bounds;
    append_bytes(out, {','});
    append_words(out, {left, top, right - left, bottom - top});
    append_bytes(out, {own_colors ? kHasTable | (index_bits(patch.colors) - 1) : 0});
    if (own_colors) append_table(out, patch.colors);
    out.insert(out.end(), patch.data.begin(), patch.data.end());
}

}  // namespace retrofx::gif
