#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "media/write/sink.h"

namespace retrofx::render {

/// WCAG's field of view, of 10 degrees, is a third of the screen each way.
constexpr Size kFlashField{16, 12};
constexpr Size kFlashGrid{3 * kFlashField.width, 3 * kFlashField.height};

/// Encoded red, green and blue, as shown over black. The fourth byte is unused.
using Shade = std::array<std::uint8_t, 4>;

/// Pixels from a spot about 0.1 degrees wide, which is the size below which a pattern is fine.
using Spot = std::array<Shade, 16>;

/// Takes one spot from each cell of kFlashGrid. Their places are scattered, so that no regular
/// pattern can fall in step with them, and are the same in every frame.
class FlashSampler {
public:
    explicit FlashSampler(Size picture);

    std::vector<Spot> spots_of(const media::Frame& frame) const;

private:
    struct Place {
        std::uint16_t x = 0;
        std::uint16_t y = 0;
    };

    template <typename Read>
    std::vector<Spot> gather(Read read) const;

    std::vector<std::array<Place, std::tuple_size_v<Spot>>> places_;
};

}  // namespace retrofx::render
