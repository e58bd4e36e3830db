#pragma once

#include <optional>

#include "base/image.h"

namespace retrofx::media {

/// A rectangle that one frame of an animation redraws. Its corner is at even coordinates.
struct Patch {
    Offset at;
    Image pixels;
    /// Whether transparent pixels keep the canvas instead of replacing it. They still hold the
    /// frame's colours, so that a lossy encoder sees no false edges.
    bool is_overlay = false;
};

/// Finds the region that each frame of an animation changes.
class Patcher {
public:
    /// `tolerance` is the RMS colour change, in 8-bit levels, that is too small to redraw.
    explicit Patcher(double tolerance) : tolerance_(tolerance) {}

    /// Returns nullopt if the canvas already shows the Rgba8 image. The first patch is the whole
    /// image.
    std::optional<Patch> patch_for(const Image& image);

private:
    double tolerance_;
    /// The canvas. Frames are compared with it, so errors do not accumulate.
    std::optional<Image> shown_;
};

}  // namespace retrofx::media
