#include "analysis/samples.h"

#include <algorithm>
#include <cstdint>

#include "base/error.h"

namespace retrofx::analysis {
namespace {

constexpr int kMaxSamples = 6;

/// Transparent pixels count as black.
template <typename Channel>
Image luma_of(const Image& frame, Rect area) {
    constexpr unsigned kShift = 8 * (sizeof(Channel) - 1);
    Image luma(area.size, PixelFormat::Gray8);
    for (int y = 0; y < area.size.height; ++y) {
        const Channel* in = frame.row<Channel>(area.corner.y + y) + 4 * area.corner.x;
        std::uint8_t* out = luma.row(y);
        for (int x = 0; x < area.size.width; ++x, in += 4) {
            const unsigned sum = (54U * in[0] + 183U * in[1] + 19U * in[2]) >> (8 + kShift);
            out[x] = static_cast<std::uint8_t>(sum * ((in[3] >> kShift) + 1U) >> 8U);
        }
    }
    return luma;
}

}  // namespace

Samples sample_frames(const Clip& clip) {
    const double seconds = clip.until - clip.from;
    const double frames = clip.fps ? seconds * clip.fps->value() : 1;
    const int count = static_cast<int>(std::clamp<double>(frames, 1, kMaxSamples));
    Samples samples;
    try {
        const Clip::Reader read = clip.open();
        for (int i = 0; i < count; ++i) {
            const ImagePtr frame = read(clip.from + seconds * i / count);
            samples.push_back(frame->format() == PixelFormat::Rgba16
                                  ? luma_of<std::uint16_t>(*frame, clip.area)
                                  : luma_of<std::uint8_t>(*frame, clip.area));
        }
    } catch (const InputError&) {
        return samples;
    }
    return samples;
}

}  // namespace retrofx::analysis
