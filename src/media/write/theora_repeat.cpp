#include "media/write/theora_repeat.h"

#include <algorithm>
#include <array>

namespace retrofx::media {
namespace {

/// Bits are written MSB first.
struct TheoraBits {
    void put(unsigned value, unsigned width) {
        for (; width > 0; --width, ++count) {
            if (count % 8 == 0) bytes.push_back('\0');
            bytes.back() = static_cast<char>(static_cast<unsigned char>(bytes.back()) |
                                             (value >> (width - 1) & 1U) << (7 - count % 8));
        }
    }

    /// Codes a string of zeros by its run lengths, as section 7.2.1 of Theora's specification says.
    void put_zeros(unsigned length) {
        constexpr unsigned kLongestRun = 4129;
        constexpr std::array<unsigned, 7> kShortest{1, 2, 4, 6, 10, 18, 34};
        constexpr std::array<unsigned, 7> kExtraBits{0, 1, 1, 2, 3, 4, 12};
        while (length > 0) {
            const unsigned run = std::min(length, kLongestRun);
            const auto code = static_cast<unsigned>(std::ranges::upper_bound(kShortest, run) -
                                                    kShortest.begin() - 1);
            put(0, 1);
            put(~0U, code);
            if (code + 1 < kShortest.size()) put(0, 1);
            put(run - kShortest.at(code), kExtraBits.at(code));
            length -= run;
        }
    }

    std::string bytes;
    unsigned count = 0;
};

}  // namespace

std::string theora_repeat_packet(Size size) {
    const auto squares = [&](int side) {
        return ((size.width + side - 1) / side) * ((size.height + side - 1) / side);
    };
    const int superblocks = squares(32) + 2 * squares(64);
    TheoraBits bits;
    bits.put(0b01, 2);            // An inter frame,
    bits.put(0, 7);               // with one quantiser.
    bits.put_zeros(superblocks);  // No superblock is partly coded,
    bits.put_zeros(superblocks);  // or fully.
    bits.put(0b1111, 4);  // The codes for modes and motion vectors, of which there are none.
    bits.put(0, 16);      // Likewise, the Huffman tables for coefficients.
    return bits.bytes;
}

}  // namespace retrofx::media
