#include "base/frame_view.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <memory>

#include "base/vectorised.h"

// libyuv's box filter and swscale's area filter are not used, since neither gives the exact area
// average at a fractional ratio, and neither can sample a grid.

namespace retrofx {
namespace {

/// The samples that each pixel along one axis of a view averages.
struct AreaTaps {
    AreaTaps(const std::vector<int>& picked, int pixels, int log2_subsampling)
        : size(pixels),
          first(picked.front() >> log2_subsampling),
          span((picked.back() >> log2_subsampling) - first + 1) {
        // In these units, a picked pixel is `size` long and a pixel of the view is `length` long.
        const std::int64_t length = std::ssize(picked);
        for (std::ptrdiff_t i = 0; i < size; ++i) {
            std::ptrdiff_t tap = -1;
            for (std::int64_t j = i * length / size; j * size < (i + 1) * length; ++j) {
                const int sample = (picked[j] >> log2_subsampling) - static_cast<int>(first);
                if (tap < 0 || samples[tap * size + i] != sample) ++tap;
                count = std::max(count, tap + 1);
                samples.resize(count * size);
                weights.resize(count * size);
                const std::int64_t overlap =
                    std::min((j + 1) * size, (i + 1) * length) - std::max(j * size, i * length);
                samples[tap * size + i] = sample;
                weights[tap * size + i] += static_cast<float>(overlap) / static_cast<float>(length);
            }
        }
        is_regular = span == count * size && std::ranges::all_of(weights, [&](float weight) {
                         return weight == weights.front();
                     });
        for (std::ptrdiff_t i = 0; i < std::ssize(samples); ++i) {
            is_regular &= samples[i] == i % size * count + i / size;
        }
    }

    std::ptrdiff_t size;
    std::ptrdiff_t first;
    std::ptrdiff_t span;
    std::ptrdiff_t count = 0;
    std::vector<int> samples;  ///< By tap and then by pixel, counted from `first`.
    std::vector<float> weights;
    bool is_regular = false;  ///< Each pixel is the mean of the next `count` samples.
};

/// Adds one weighted row. Four channels are premultiplied, and not scaled back.
template <typename Sample, int kChannels>
[[gnu::always_inline]] inline void add_weighted_row(const Sample* __restrict row, float weight,
                                                    [[maybe_unused]] int largest,
                                                    std::ptrdiff_t width, float* __restrict sums) {
    for (std::ptrdiff_t x = 0; x < width; ++x) {
        if constexpr (kChannels == 1) {
            // Raw video may have garbage in the bits above its depth.
            sums[x] += weight * static_cast<float>(row[x] & largest);
        } else {
            const float share = weight * static_cast<float>(row[4 * x + 3]);
            for (int c = 0; c < 3; ++c)
                sums[4 * x + c] += share * static_cast<float>(row[4 * x + c]);
            sums[4 * x + 3] += share;
        }
    }
}

template <int kCount>
[[gnu::always_inline]] inline void average_runs(const float* __restrict sums, std::ptrdiff_t size,
                                                float* __restrict means) {
    for (std::ptrdiff_t x = 0; x < size; ++x) {
        float sum = sums[kCount * x];
        for (int tap = 1; tap < kCount; ++tap) sum += sums[kCount * x + tap];
        means[x] = sum * (1.0F / kCount);
    }
}

template <int kChannels>
[[gnu::always_inline]] inline void average_across(const float* __restrict sums,
                                                  const AreaTaps& taps, float* __restrict means) {
    const std::ptrdiff_t size = taps.size;
    switch (kChannels == 1 && taps.is_regular ? taps.count : 0) {
        case 1: return average_runs<1>(sums, size, means);
        case 2: return average_runs<2>(sums, size, means);
        case 3: return average_runs<3>(sums, size, means);
        case 4: return average_runs<4>(sums, size, means);
        default: std::fill_n(means, kChannels * size, 0.0F);
    }
    for (std::ptrdiff_t tap = 0; tap < taps.count; ++tap) {
        const int* samples = &taps.samples[tap * size];
        const float* weights = &taps.weights[tap * size];
        for (std::ptrdiff_t x = 0; x < size; ++x) {
            for (int c = 0; c < kChannels; ++c) {
                means[kChannels * x + c] += weights[x] * sums[kChannels * samples[x] + c];
            }
        }
    }
}

template <typename Sample, int kChannels>
[[gnu::always_inline]] inline void store_means(float* __restrict means, std::ptrdiff_t size,
                                               Sample* __restrict row) {
    for (std::ptrdiff_t x = 0; kChannels == 4 && x < size; ++x) {
        const float scale = 1 / std::max(means[4 * x + 3], std::numeric_limits<float>::min());
        for (int c = 0; c < 3; ++c) means[4 * x + c] *= scale;
    }
    for (std::ptrdiff_t i = 0; i < kChannels * size; ++i) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround() is slow.
        const auto level = static_cast<int>(means[i] + 0.5F);
        row[i] = static_cast<Sample>(std::min<int>(level, std::numeric_limits<Sample>::max()));
    }
}

/// Rows are summed first, since that vectorises and leaves fewer rows for the slower step.
template <typename Sample, int kChannels>
[[gnu::always_inline]] inline void average_view(const SamplePlane& plane, const FrameView& view,
                                                std::uint8_t* top_row, std::ptrdiff_t stride) {
    const AreaTaps across(view.columns, view.size.width, plane.log2_subsampling.x);
    const AreaTaps down(view.rows, view.size.height, plane.log2_subsampling.y);
    std::vector<float> sums(kChannels * across.span);
    std::vector<float> means(kChannels * across.size);
    for (std::ptrdiff_t y = 0; y < down.size; ++y) {
        std::ranges::fill(sums, 0.0F);
        for (std::ptrdiff_t at = y; at < std::ssize(down.samples); at += down.size) {
            if (down.weights[at] == 0) break;
            const auto* row = reinterpret_cast<const Sample*>(
                plane.top_row + (down.first + down.samples[at]) * plane.stride);
            add_weighted_row<Sample, kChannels>(row + kChannels * across.first, down.weights[at],
                                                (1 << plane.depth) - 1, across.span, sums.data());
        }
        average_across<kChannels>(sums.data(), across, means.data());
        store_means<Sample, kChannels>(means.data(), across.size,
                                       reinterpret_cast<Sample*>(top_row + y * stride));
    }
}

template <std::size_t kPixelBytes>
void gather_view(const SamplePlane& plane, const FrameView& view, std::uint8_t* top_row,
                 std::ptrdiff_t stride) {
    const auto [shift_x, shift_y] = plane.log2_subsampling;
    const bool is_crop =
        shift_x == 0 && view.columns.back() - view.columns.front() + 1 == view.size.width;
    for (const int y : view.rows) {
        const std::uint8_t* from = plane.top_row + (y >> shift_y) * plane.stride;
        std::uint8_t* to = std::exchange(top_row, top_row + stride);
        if (is_crop) {
            std::memcpy(to, from + view.columns[0] * kPixelBytes, view.size.width * kPixelBytes);
            continue;
        }
        for (const int x : view.columns) {
            std::memcpy(to, from + (x >> shift_x) * kPixelBytes, kPixelBytes);
            to += kPixelBytes;
        }
    }
}

template <typename Sample, int kChannels>
[[gnu::always_inline]] inline void write_view(const SamplePlane& plane, const FrameView& view,
                                              std::uint8_t* top_row, std::ptrdiff_t stride) {
    if (view.averages()) return average_view<Sample, kChannels>(plane, view, top_row, stride);
    gather_view<sizeof(Sample) * kChannels>(plane, view, top_row, stride);
}

RETROFX_VECTORISED void write_any_view(const SamplePlane& plane, bool is_rgba,
                                       const FrameView& view, std::uint8_t* top_row,
                                       std::ptrdiff_t stride) {
    if (plane.depth <= 8) {
        if (is_rgba) return write_view<std::uint8_t, 4>(plane, view, top_row, stride);
        return write_view<std::uint8_t, 1>(plane, view, top_row, stride);
    }
    if (is_rgba) return write_view<std::uint16_t, 4>(plane, view, top_row, stride);
    write_view<std::uint16_t, 1>(plane, view, top_row, stride);
}

}  // namespace

FrameView FrameView::of(Rect area, int step) {
    const auto along = [step](int start, int length) {
        std::vector<int> picked(length / step);
        for (int i = 0; i < length / step; ++i) picked[i] = start + i * step + step / 2;
        return picked;
    };
    return {along(area.corner.x, area.size.width),
            along(area.corner.y, area.size.height),
            {area.size.width / step, area.size.height / step}};
}

void copy_view(const SamplePlane& plane, const FrameView& view, std::uint8_t* top_row,
               std::ptrdiff_t stride) {
    write_any_view(plane, false, view, top_row, stride);
}

Image image_in_view(const Image& frame, const FrameView& view) {
    Image image(view.size, frame.format());
    const SamplePlane pixels{.top_row = frame.row(0),
                             .stride = static_cast<std::ptrdiff_t>(frame.row_bytes()),
                             .depth = frame.format() == PixelFormat::Rgba16 ? 16 : 8};
    write_any_view(pixels, true, view, image.row(0),
                   static_cast<std::ptrdiff_t>(image.row_bytes()));
    return image;
}

ImagePtr ViewCache::get(const FrameView& view, const std::function<ImagePtr()>& make) {
    for (const auto& [made, image] : views_) {
        if (made == view) return image;
    }
    ImagePtr image = make();
    views_.emplace_back(view, image);
    return image;
}

ImagePtr ViewCache::get(const FrameView& view, const ImagePtr& frame) {
    if (view.is_whole(frame->size())) return frame;
    if (std::exchange(frame_, frame) != frame) clear();
    return get(view, [&] { return std::make_shared<const Image>(image_in_view(*frame, view)); });
}

}  // namespace retrofx
