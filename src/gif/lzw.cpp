#include "gif/lzw.h"

#include <algorithm>
#include <bit>
#include <span>

namespace retrofx::gif {

LzwWriter::LzwWriter(int index_bits)
    : index_bits_(std::max(index_bits, 2)), next_code_((1U << index_bits_) + 2) {
    clear();
}

int LzwWriter::code_bits() const {
    return static_cast<int>(std::bit_width(next_code_ - 1));
}

/// Each code adds a dictionary entry: its own string plus the first index of the next code. The
/// next code may be that new entry (the KwKwK case), whose last index then equals its first. So the
/// entry is added with that guess, and corrected once the next code is known.
void LzwWriter::write(Code code) {
    put(code);
    if (is_guessing_) {
        const String guess = strings_[next_code_ - 1];
        strings_[guess.prefix].first_child = guess.next_sibling;
        link(guess.prefix, strings_[code].first_index);
    }
    is_guessing_ = !is_full();
    if (!is_guessing_) return;
    ++next_code_;
    link(code, strings_[code].first_index);

    std::uint16_t reach = 1;
    for (Code up = code; strings_[up].reach < reach; up = strings_[up].prefix) {
        strings_[up].reach = reach++;
        if (strings_[up].length == 1) break;
    }
}

void LzwWriter::clear() {
    put(1U << index_bits_);
    for (unsigned index = 0; index < 1U << index_bits_; ++index) {
        const auto single = static_cast<std::uint8_t>(index);
        strings_[index] = {.first_index = single, .last_index = single};
    }
    next_code_ = (1U << index_bits_) + 2;
    is_guessing_ = false;
}

Bytes LzwWriter::finish() {
    constexpr std::size_t kBlockBytes = 255;
    put((1U << index_bits_) + 1);
    if (bit_count_ > 0) packed_.push_back(static_cast<std::uint8_t>(bits_));

    Bytes data{static_cast<std::uint8_t>(index_bits_)};
    for (std::span rest(packed_); !rest.empty();) {
        const std::span block = rest.first(std::min(kBlockBytes, rest.size()));
        data.push_back(static_cast<std::uint8_t>(block.size()));
        data.insert(data.end(), block.begin(), block.end());
        rest = rest.subspan(block.size());
    }
    data.push_back(0);
    return data;
}

void LzwWriter::put(unsigned code) {
    bits_ |= code << bit_count_;
    for (bit_count_ += code_bits(); bit_count_ >= 8; bit_count_ -= 8, bits_ >>= 8U) {
        packed_.push_back(static_cast<std::uint8_t>(bits_));
    }
}

void LzwWriter::link(Code prefix, std::uint8_t index) {
    String& shorter = strings_[prefix];
    strings_[next_code_ - 1] = {.next_sibling = shorter.first_child,
                                .prefix = prefix,
                                .length = static_cast<std::uint16_t>(shorter.length + 1),
                                .first_index = shorter.first_index,
                                .last_index = index};
    shorter.first_child = static_cast<Code>(next_code_ - 1);
}

}  // namespace retrofx::gif
