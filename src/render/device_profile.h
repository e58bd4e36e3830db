#pragma once

#include <cstddef>
#include <optional>

#include "gl/context.h"

namespace retrofx::render {

/// How to draw. A GPU has pixels to spare and must never be waited for; a software renderer is
/// the other way round.
struct DeviceProfile {
    /// Frames that may still be on their way to the CPU once the next is drawn.
    std::size_t frames_in_flight = 0;
    /// Otherwise vector code does it, which is far faster than a shader on the CPU.
    bool draws_yuv = false;
    /// If set, only tiles that changed are redrawn, once that would have spared this many pixels.
    std::optional<double> tile_patience_px;

    static DeviceProfile for_gpu() { return {.frames_in_flight = 2, .draws_yuv = true}; }
    static DeviceProfile for_software() { return {.tile_patience_px = 500'000}; }
    static DeviceProfile of(const gl::Device& device) {
        return device.is_software ? for_software() : for_gpu();
    }
};

}  // namespace retrofx::render
