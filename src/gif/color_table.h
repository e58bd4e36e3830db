#pragma once

#include <array>

#include "gif/pixel.h"

namespace retrofx::gif {

/// Up to 256 colours, laid out to be compared with one colour all at once.
class ColorTable {
public:
    using Errors = std::array<float, 256>;

    explicit ColorTable(std::span<const Pixel> colors);

    /// Sets each colour's error. Returns the index of the least.
    int compare(Color wanted, Errors& errors) const;

    /// A bit for each of the 32 errors from `first` on, set if it is at most `most`.
    static std::uint32_t within(const Errors& errors, int first, float max);

private:
    int count_;
    Errors red_{};
    Errors green_{};
    Errors blue_{};
};

}  // namespace retrofx::gif
