#include "gif/color_table.h"

#include <climits>

#include "base/vectorised.h"

namespace retrofx::gif {
namespace {

RETROFX_VECTORISED int find_errors(const float* lumas, const float* red_greens,
                                   const float* blue_yellows, int count, Color wanted,
                                   float* __restrict errors) {
    // Positive floats sort in the same order as their bit patterns. Putting the index in the low
    // byte turns the search into an integer minimum, which the compiler vectorises.
    int min = INT_MAX;
    for (int index = 0; index < count; ++index) {
        const float luma = lumas[index] - wanted[0];
        const float red_green = red_greens[index] - wanted[1];
        const float blue_yellow = blue_yellows[index] - wanted[2];
        errors[index] = luma * luma + red_green * red_green + blue_yellow * blue_yellow;
        min = std::min(min, (std::bit_cast<int>(errors[index]) & ~0xff) | index);
    }
    return min & 0xff;
}

RETROFX_VECTORISED std::uint32_t find_within(const float* errors, float max) {
    static constexpr auto kBits = [] {
        std::array<std::uint32_t, 32> bits{};
        for (unsigned index = 0; index < bits.size(); ++index) bits[index] = 1U << index;
        return bits;
    }();
    std::uint32_t found = 0;
    for (std::size_t index = 0; index < kBits.size(); ++index) {
        found |= kBits[index] & -static_cast<std::uint32_t>(errors[index] <= max);
    }
    return found;
}

}  // namespace

ColorTable::ColorTable(std::span<const Pixel> colors)
    : count_(static_cast<int>(colors.size() + 7) / 8 * 8) {
    // The table is padded to whole SIMD registers with colours too distant to match.
    luma_.fill(-10 * kFarAway);
    for (std::size_t index = 0; index < colors.size(); ++index) {
        const Color color = color_of(colors[index]);
        luma_[index] = color[0];
        red_green_[index] = color[1];
        blue_yellow_[index] = color[2];
    }
}

int ColorTable::compare(Color wanted, Errors& errors) const {
    return find_errors(luma_.data(), red_green_.data(), blue_yellow_.data(), count_, wanted,
                       errors.data());
}

std::uint64_t ColorTable::within(const Errors& errors, int first, float max) {
    return find_within(&errors[first], max) | std::uint64_t{find_within(&errors[first + 32], max)}
                                                  << 32U;
}

}  // namespace retrofx::gif
