#include "gif/lzw.h"

#include <algorithm>
#include <array>
#include <bit>

namespace retrofx::gif {
namespace {

constexpr unsigned kCodeBits = 12;
constexpr unsigned kCodeCount = 1U << kCodeBits;
constexpr std::size_t kBlockBytes = 255;

/// The codes of strings, each found by its prefix's code and its last index.
class Dictionary {
public:
    /// The string's entry, which is 0 if it has none: its key, then 12 bits of code.
    std::uint32_t& entry(std::uint32_t key) {
        std::size_t slot = key * 2654435761U >> (32 - kSlotBits);
        while (slots_[slot] != 0 && slots_[slot] >> kCodeBits != key) {
            slot = (slot + 1) % slots_.size();
        }
        return slots_[slot];
    }

    void clear() { slots_.fill(0); }

private:
    static constexpr unsigned kSlotBits = 14;
    std::array<std::uint32_t, 1U << kSlotBits> slots_{};
};

Bytes compress(std::span<const std::uint8_t> indices, unsigned clear_code) {
    const unsigned end_code = clear_code + 1;
    unsigned next_code = end_code + 1;
    Bytes packed;
    std::uint32_t bits = 0;
    unsigned bit_count = 0;
    const auto put = [&](unsigned code) {
        bits |= code << bit_count;
        bit_count += std::bit_width(next_code - 1);
        for (; bit_count >= 8; bit_count -= 8, bits >>= 8U) {
            packed.push_back(static_cast<std::uint8_t>(bits));
        }
    };

    Dictionary dictionary;
    put(clear_code);
    unsigned prefix = indices.front();
    for (const std::uint8_t index : indices.subspan(1)) {
        const std::uint32_t key = prefix << 8U | index;
        std::uint32_t& entry = dictionary.entry(key);
        if (entry != 0) {
            prefix = entry % kCodeCount;
            continue;
        }
        put(prefix);
        prefix = index;
        if (next_code < kCodeCount) {
            entry = key << kCodeBits | next_code++;
        } else {
            put(clear_code);
            dictionary.clear();
            next_code = end_code + 1;
        }
    }
    put(prefix);
    // The decoder adds a string after the last code too, which can widen the next one.
    next_code = std::min(next_code + 1, kCodeCount);
    put(end_code);
    if (bit_count > 0) packed.push_back(static_cast<std::uint8_t>(bits));
    return packed;
}

}  // namespace

void append_lzw(Bytes& out, std::span<const std::uint8_t> indices, int index_bits) {
    const auto code_size = static_cast<std::uint8_t>(std::max(index_bits, 2));
    out.push_back(code_size);
    const Bytes packed = compress(indices, 1U << code_size);
    for (std::size_t done = 0; done < packed.size(); done += kBlockBytes) {
        const auto block =
            std::span(packed).subspan(done, std::min(kBlockBytes, packed.size() - done));
        out.push_back(static_cast<std::uint8_t>(block.size()));
        out.insert(out.end(), block.begin(), block.end());
    }
    out.push_back(0);
}

}  // namespace retrofx::gif
