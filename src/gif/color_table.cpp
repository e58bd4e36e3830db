#include "gif/color_table.h"

#include <climits>

#include "base/vectorised.h"

namespace retrofx::gif {
namespace {

RETROFX_VECTORISED int find_errors(const float* reds, const float* greens, const float* blues,
                                   int count, Color wanted, float* __restrict errors) {
    // Positive floats sort as their bits do. With the index in the low byte, what is left is a
    // plain minimum, which the compiler vectorises.
    int least = INT_MAX;
    for (int index = 0; index < count; ++index) {
        const float red = reds[index] - wanted[0];
        const float green = greens[index] - wanted[1];
        const float blue = blues[index] - wanted[2];
        errors[index] = red * red + green * green + blue * blue;
        least = std::min(least, (std::bit_cast<int>(errors[index]) & ~0xff) | index);
    }
    return least & 0xff;
}

}  // namespace

ColorTable::ColorTable(std::span<const Pixel> colors)
    : count_(static_cast<int>(colors.size() + 7) / 8 * 8) {
    // Rounded up to whole registers, with colours that nothing is near.
    red_.fill(-10 * kFarAway);
    for (std::size_t index = 0; index < colors.size(); ++index) {
        red_[index] = level(colors[index], 0);
        green_[index] = level(colors[index], 1);
        blue_[index] = level(colors[index], 2);
    }
}

int ColorTable::compare(Color wanted, Errors& errors) const {
    return find_errors(red_.data(), green_.data(), blue_.data(), count_, wanted, errors.data());
}

}  // namespace retrofx::gif
