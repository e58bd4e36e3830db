#include "geom/coverage.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace retrofx::geom {
namespace {

constexpr int kBlockPx = 64;
constexpr std::uint64_t kAllBits = ~std::uint64_t{0};

/// The rotated grid of 4x multisampling.
constexpr std::array<Vec2, kSamples> kSamplePoints{
    {{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}}};

/// The first of the points 0, 1 ... `count` that is not before `at`.
int first_from(double at, int count) {
    return count - static_cast<int>(count - std::clamp(at, 0.0, static_cast<double>(count)));
}

/// Calls `visit(y, left, right)` for each row of the pixels whose `sample` is in a triangle. Top
/// and left edges are inside. Every edge is followed downwards, so that two triangles which share
/// it agree on it exactly.
template <typename Visit>
void scan(const Triangles& triangles, Vec2 sample, Size image, const Visit& visit) {
    // Snapping joins corners that differ only by rounding.
    const auto snapped = [&](Vec2 at) {
        return Vec2{std::rint(at.x * 256), std::rint(at.y * 256)} * (1.0 / 256) - sample;
    };
    for (std::size_t i = 0; i + 2 < triangles.size(); i += 3) {
        std::array corners{snapped(triangles[i]), snapped(triangles[i + 1]),
                           snapped(triangles[i + 2])};
        std::ranges::sort(corners, {}, &Vec2::y);
        const auto slope_of = [](Vec2 a, Vec2 b) { return (b.x - a.x) / (b.y - a.y); };
        for (const std::size_t half : {0, 1}) {
            const Vec2 from = corners[half];
            const int first = first_from(from.y, image.height);
            const int last = first_from(corners[half + 1].y, image.height);
            if (first >= last) continue;
            const double slope = slope_of(from, corners[half + 1]);
            const double long_slope = slope_of(corners[0], corners[2]);
            for (int y = first; y < last; ++y) {
                const int a = first_from(from.x + (y - from.y) * slope, image.width);
                const int b =
                    first_from(corners[0].x + (y - corners[0].y) * long_slope, image.width);
                if (a != b) visit(y, std::min(a, b), std::max(a, b));
            }
        }
    }
}

}  // namespace

void scan_centres(const Triangles& triangles, Size image, const SpanVisitor& visit) {
    scan(triangles, {0.5, 0.5}, image, [&](int y, int left, int right) {
        visit({{left, y}, right - left});
    });
}

// A row has room for one more pixel, which is never covered and so ends the row's last span.
Coverage::Coverage(Size image)
    : image_(image),
      blocks_in_row_(image.width / kBlockPx + 1),
      blocks_(blocks_in_row_ * image.height),
      low_{image.width, image.height} {}

void Coverage::paint(const Triangles& triangles, bool is_set) {
    for (std::size_t sample = 0; sample < kSamples; ++sample) {
        scan(triangles, kSamplePoints[sample], image_, [&](int y, int left, int right) {
            const int first = left / kBlockPx;
            const int last = right / kBlockPx;
            low_ = {std::min(low_.x, first), std::min(low_.y, y)};
            high_ = {std::max(high_.x, last + 1), std::max(high_.y, y + 1)};

            Block* const row = &blocks_[blocks_in_row_ * y];
            const auto write = [&](int block, std::uint64_t bits) {
                std::uint64_t& word = row[block][sample];
                word = is_set ? word | bits : word & ~bits;
            };
            std::uint64_t bits = kAllBits << (left % kBlockPx);
            for (int block = first; block < last; ++block) {
                write(block, std::exchange(bits, kAllBits));
            }
            write(last, bits & ~(kAllBits << (right % kBlockPx)));
        });
    }
}

void Coverage::drain(const SpanVisitor& visit) {
    for (int y = low_.y; y < high_.y; ++y) {
        Span span{.samples = 0};
        for (int column = low_.x; column < high_.x; ++column) {
            const Block block = std::exchange(blocks_[blocks_in_row_ * y + column], {});
            std::uint64_t changes = 0;
            for (std::size_t i = 0; i < kSamples; ++i) {
                changes |= block[i] ^ (block[i] << 1U | (span.samples >> i & 1U));
            }
            for (; changes != 0; changes &= changes - 1) {
                const int bit = std::countr_zero(changes);
                const int x = column * kBlockPx + bit;
                if (span.samples != 0) visit({span.start, x - span.start.x, span.samples});
                span = {.start = {x, y}, .samples = 0};
                for (std::size_t i = 0; i < kSamples; ++i) {
                    span.samples |= static_cast<unsigned>(block[i] >> bit & 1U) << i;
                }
            }
        }
    }
    low_ = {image_.width, image_.height};
    high_ = {};
}

}  // namespace retrofx::geom
