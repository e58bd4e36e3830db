#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace retrofx::gif {

using Bytes = std::vector<std::uint8_t>;
using Code = std::uint16_t;

/// Writes GIF's LZW codes and mirrors the decoder's dictionary. The caller chooses each string,
/// which need not be the longest match or even an exact one.
class LzwWriter {
public:
    static constexpr unsigned kCodeCount = 4096;
    static constexpr Code kNone = 0;  ///< A null link. No multi-index string has code 0.

    /// A node of the dictionary trie. The lowest codes are the single indices.
    struct String {
        Code first_child = kNone;
        Code next_sibling = kNone;
        Code prefix = kNone;
        std::uint16_t length = 1;
        std::uint16_t reach = 0;  ///< The height of its subtree.
        std::uint8_t first_index = 0;
        std::uint8_t last_index = 0;
    };

    explicit LzwWriter(int index_bits);

    const String& operator[](std::size_t code) const { return strings_[code]; }
    int code_bits() const;
    bool is_full() const { return next_code_ == kCodeCount; }

    void write(Code code);
    /// Writes a clear code, which resets the dictionary to the single indices.
    void clear();
    /// Returns the image data, split into GIF sub-blocks.
    Bytes finish();

private:
    void put(unsigned code);
    void link(Code prefix, std::uint8_t index);

    std::array<String, kCodeCount> strings_;
    int index_bits_;
    unsigned next_code_ = 0;
    bool is_guessing_ = false;  ///< The newest string's last index is not known yet.

    Bytes packed_;
    std::uint32_t bits_ = 0;
    int bit_count_ = 0;
};

}  // namespace retrofx::gif
