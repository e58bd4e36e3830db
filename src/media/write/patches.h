#pragma once

#include <optional>

#include "base/image.h"

namespace retrofx::media {

/// A rectangle of an animation that is drawn anew. Its corner is at even coordinates.
struct Patch {
    Offset at;
    Image pixels;
    /// Its clear pixels keep what is there; otherwise they replace it. They still have the
    /// picture's colours, so that a lossy coder meets no false edges.
    bool is_overlay = false;
};

/// Finds what each picture of an animation changes.
class Patcher {
public:
    /// `tolerance` is a root-mean-square change of colour, in levels, that is not worth drawing.
    explicit Patcher(double tolerance) : tolerance_(tolerance) {}

    /// Nothing if the Rgba8 picture is on screen already. The first patch is the whole picture.
    std::optional<Patch> patch_for(const Image& picture);

private:
    double tolerance_;
    std::optional<Image> shown_;  ///< Pictures are compared with this, so error never builds up.
};

}  // namespace retrofx::media
