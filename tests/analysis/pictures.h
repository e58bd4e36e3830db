#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <utility>

#include "analysis/samples.h"

namespace retrofx::test {

/// A Gray8 image. `luma` takes x and y.
template <typename Function>
Image painted(Size size, Function luma) {
    Image image(size, PixelFormat::Gray8);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image.row(y)[x] = static_cast<std::uint8_t>(std::clamp<double>(luma(x, y), 0, 255));
        }
    }
    return image;
}

/// Random values from `low` to `high`.
inline Image speckles(Size size, unsigned seed = 1, int low = 30, int high = 230) {
    std::mt19937 random(seed);
    return painted(size,
                   [&](int, int) { return low + static_cast<int>(random() % (high - low + 1)); });
}

inline int clamped_at(const Image& image, double x, double y) {
    return image.row(
        std::clamp(static_cast<int>(std::floor(y)), 0,
                   image.size().height -
                       1))[std::clamp(static_cast<int>(std::floor(x)), 0, image.size().width - 1)];
}

inline Image nearest(const Image& art, Size size) {
    return painted(size, [&](int x, int y) {
        return clamped_at(art, (x + 0.5) * art.size().width / size.width,
                          (y + 0.5) * art.size().height / size.height);
    });
}

inline Image bilinear(const Image& art, Size size) {
    return painted(size, [&](int x, int y) {
        const double u = (x + 0.5) * art.size().width / size.width - 0.5;
        const double v = (y + 0.5) * art.size().height / size.height - 0.5;
        const auto row = [&](double at) {
            return std::lerp(clamped_at(art, u, at), clamped_at(art, u + 1, at), u - std::floor(u));
        };
        return std::lerp(row(v), row(v + 1), v - std::floor(v));
    });
}

/// `over`, drawn on `under`.
inline Image pasted(const Image& under, const Image& over, Offset corner) {
    return painted(under.size(), [&](int x, int y) {
        const int u = x - corner.x;
        const int v = y - corner.y;
        const bool is_over = u >= 0 && v >= 0 && u < over.size().width && v < over.size().height;
        return is_over ? over.row(v)[u] : under.row(y)[x];
    });
}

inline Image flat(Size size, int luma) {
    return painted(size, [luma](int, int) { return luma; });
}

template <typename... Images>
analysis::Samples samples_of(Images... images) {
    analysis::Samples samples;
    (samples.push_back(std::move(images)), ...);
    return samples;
}

}  // namespace retrofx::test
