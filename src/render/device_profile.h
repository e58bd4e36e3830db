#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "gl/context.h"

namespace retrofx::render {

/// The rendering strategy for a device. On a GPU, pixels are cheap and stalls are expensive. On a
/// software renderer, the opposite is true.
struct DeviceProfile {
    /// The number of readbacks that may still be pending when the next frame is drawn.
    std::size_t frames_in_flight = 0;
    /// Whether a shader converts to YUV. On the CPU, SIMD code is far faster than a shader.
    bool draws_yuv = false;
    /// If set, a pass redraws only its changed tiles, once that would have saved this many pixels.
    std::optional<double> tile_patience_px;
    /// If set, an animated pass with at least this many pixels draws four in each fragment. A
    /// smaller pass would not repay the longer compilation.
    std::optional<std::int64_t> min_packed_px;

    static DeviceProfile for_gpu() { return {.frames_in_flight = 2, .draws_yuv = true}; }
    static DeviceProfile for_software() {
        return {.tile_patience_px = 500'000, .min_packed_px = 100'000};
    }
    static DeviceProfile of(const gl::Device& device) {
        return device.is_software ? for_software() : for_gpu();
    }
};

}  // namespace retrofx::render
