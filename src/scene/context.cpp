#include "scene/context.h"

#include <algorithm>
#include <cmath>

namespace retrofx::scene {

Size Reshaping::applied_to(Size size) const {
    if (std::abs(size.width - aspect * size.height) <= std::max(aspect, 1.0)) return size;
    const int shorter = std::min(size.width, size.height);
    // A video's sides must be even.
    const int longer =
        2 * static_cast<int>(std::lround(shorter * std::max(aspect, 1 / aspect) / 2));
    if (aspect == 1) return {shorter, shorter};
    return aspect > 1 ? Size{longer, shorter} : Size{shorter, longer};
}

Canvas Canvas::as_designed() const {
    Canvas canvas = *this;
    if (!reshaping) return canvas;
    canvas.size = reshaping->designed;
    canvas.reshaping.reset();
    canvas.is_reshaped = false;
    return canvas;
}

}  // namespace retrofx::scene
