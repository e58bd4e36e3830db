#include "media/color/frame_blend.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "base/vectorised.h"

namespace retrofx::media {
namespace {

/// Adds a row to sums that run from 0 to 255, with premultiplied alpha.
template <typename Sample>
[[gnu::always_inline]] inline void add_frame_row(const Sample* __restrict row, float weight,
                                                 bool is_opaque, std::size_t count,
                                                 float* __restrict sums) {
    constexpr float kFull = std::numeric_limits<Sample>::max();
    const float scale = weight * 255 / kFull;
    for (std::size_t i = 0; is_opaque && i < count; ++i)
        sums[i] += scale * static_cast<float>(row[i]);
    for (std::size_t i = 0; !is_opaque && i < count; i += 4) {
        const float alpha = static_cast<float>(row[i + 3]) / kFull;
        for (std::size_t c = i; c < i + 3; ++c)
            sums[c] += scale * alpha * static_cast<float>(row[c]);
        sums[i + 3] += scale * alpha * kFull;
    }
}

RETROFX_VECTORISED void blend_row(std::span<const WeightedFrame> frames, int y, bool is_opaque,
                                  std::size_t count, float* __restrict sums,
                                  std::uint8_t* __restrict out) {
    std::fill_n(sums, count, 0.0F);
    for (const WeightedFrame& frame : frames) {
        const auto weight = static_cast<float>(frame.weight);
        if (frame.image->format() == PixelFormat::Rgba16) {
            add_frame_row(frame.image->row<std::uint16_t>(y), weight, is_opaque, count, sums);
        } else {
            add_frame_row(frame.image->row(y), weight, is_opaque, count, sums);
        }
    }
    for (std::size_t i = 0; !is_opaque && i < count; i += 4) {
        for (std::size_t c = i; c < i + 3; ++c) sums[c] *= 255 / std::max(sums[i + 3], 1e-6F);
    }
    for (std::size_t i = 0; i < count; ++i) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround() is slow.
        out[i] = static_cast<std::uint8_t>(static_cast<int>(sums[i] + 0.5F));
    }
}

}  // namespace

Image blend_frames(std::span<const WeightedFrame> frames, bool is_opaque) {
    Image result(frames.front().image->size());
    std::vector<float> sums(result.row_bytes());
    for (int y = 0; y < result.size().height; ++y) {
        blend_row(frames, y, is_opaque, sums.size(), sums.data(), result.row(y));
    }
    return result;
}

}  // namespace retrofx::media
