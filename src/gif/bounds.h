#pragma once

#include <algorithm>
#include <climits>
#include <cstddef>

#include "base/image.h"

namespace retrofx::gif {

/// A bounding rectangle of pixels. `right` and `bottom` are exclusive.
struct Bounds {
    int left = INT_MAX;
    int top = INT_MAX;
    int right = 0;
    int bottom = 0;

    static Bounds all_of(Size size) { return {0, 0, size.width, size.height}; }

    bool empty() const { return right == 0; }
    int width() const { return empty() ? 0 : right - left; }
    int height() const { return empty() ? 0 : bottom - top; }
    std::size_t area() const { return static_cast<std::size_t>(width()) * height(); }

    /// A pixel's row-major index within the rectangle.
    std::size_t place_of(int x, int y) const {
        return static_cast<std::size_t>(y - top) * width() + (x - left);
    }

    void include(const Bounds& other) {
        *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                 std::max(bottom, other.bottom)};
    }
    void include(int x, int y) { include({x, y, x + 1, y + 1}); }

    bool operator==(const Bounds&) const = default;
};

}  // namespace retrofx::gif
