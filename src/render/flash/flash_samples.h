#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "media/write/sink.h"

namespace retrofx::render {

/// WCAG's 10-degree field of view, in cells. It is a third of the screen's width and height.
constexpr Size kFlashField{16, 12};
constexpr Size kFlashGrid{3 * kFlashField.width, 3 * kFlashField.height};

/// An sRGB-encoded colour, composited over black. The fourth byte is unused.
using Shade = std::array<std::uint8_t, 4>;

/// Pixels sampled from an area about 0.1 degrees wide. WCAG exempts balanced patterns finer than
/// that.
using Spot = std::array<Shade, 16>;

/// Samples one spot in each cell of kFlashGrid. The positions are jittered to avoid aliasing with
/// regular patterns, and are the same in every frame.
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
