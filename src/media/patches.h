#pragma once

#include <optional>

#include "base/image.h"

namespace retrofx::media {

/// A rectangle of an animation that is drawn anew. Its corner is at even coordinates.
struct Patch {
    Offset at;
    Image pixels;
    bool is_overlay = false;  ///< Its clear pixels keep what is there; otherwise they replace it.
};

/// Finds what each picture of an animation changes.
class Patcher {
public:
    struct Rules {
        /// A root-mean-square change of colour, in levels, that is not worth drawing.
        double tolerance = 0;
        bool may_overlay = false;
    };

    explicit Patcher(Rules rules) : rules_(rules) {}

    /// Nothing if the Rgba8 picture is on screen already. The first patch is the whole picture.
    std::optional<Patch> patch_for(const Image& picture);

private:
    Rules rules_;
    std::optional<Image> shown_;  ///< Pictures are compared with this, so error never builds up.
};

}  // namespace retrofx::media
