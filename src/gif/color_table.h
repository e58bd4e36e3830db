#pragma once

#include <array>

#include "gif/pixel.h"

namespace retrofx::gif {

/// A palette of up to 256 colours, stored by channel for SIMD nearest-colour search.
class ColorTable {
public:
    using Errors = std::array<float, 256>;

    explicit ColorTable(std::span<const Pixel> colors);

    /// Fills `errors` with each colour's squared distance to `wanted`. Returns the nearest's index.
    int compare(Color wanted, Errors& errors) const;

    /// A bit mask of the 64 errors starting at `first`. A bit is set if its error is at most `max`.
    static std::uint64_t within(const Errors& errors, int first, float max);

private:
    int count_;
    Errors luma_{};
    Errors red_green_{};
    Errors blue_yellow_{};
};

}  // namespace retrofx::gif
