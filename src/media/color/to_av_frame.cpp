#include "media/color/to_av_frame.h"

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "base/error.h"
#include "media/color/yuv.h"

namespace retrofx::media {
namespace {

/// Red is the lowest byte.
using Pixel = std::uint32_t;
constexpr Pixel kAlpha = 0xff000000;

/// Lends the frame an image's memory: libav would copy any that it could not keep alive.
std::uint8_t* lend(AVBufferRef*& buffer, const ImagePtr& image) {
    auto* const bytes = const_cast<std::uint8_t*>(image->row(0));
    auto owner = std::make_unique<ImagePtr>(image);
    const auto release = [](void* held, std::uint8_t*) { delete static_cast<ImagePtr*>(held); };
    buffer = allocated(av_buffer_create(bytes, image->bytes().size(), release, owner.get(),
                                        AV_BUFFER_FLAG_READONLY));
    std::ignore = owner.release();
    return bytes;
}

void lend_yuv420(AVFrame& frame, const ImagePtr& planes) {
    const Size layout = yuv420_layout({frame.width, frame.height});
    expect(planes->size() == layout, "a frame of the output's size");
    frame.data[0] = lend(frame.buf[0], planes);
    frame.data[1] = frame.data[0] + layout.area() / 3 * 2;
    frame.data[2] = frame.data[1] + layout.width / 2;
    frame.linesize[0] = frame.linesize[1] = frame.linesize[2] = layout.width;
}

/// Turns YUV420P into NV12, where the two chroma planes are one.
void interleave_chroma(AVFrame& frame) {
    const auto pairs = std::make_shared<Image>(Size{frame.linesize[1], (frame.height + 1) / 2},
                                               PixelFormat::Gray8);
    for (int y = 0; y < pairs->size().height; ++y) {
        const std::ptrdiff_t start = std::ptrdiff_t{y} * frame.linesize[1];
        std::transform(frame.data[1] + start, frame.data[2] + start, frame.data[2] + start,
                       pairs->row<std::uint16_t>(y), [](unsigned blue, unsigned red) {
                           return static_cast<std::uint16_t>(blue | red << 8U);
                       });
    }
    frame.data[1] = lend(frame.buf[1], pairs);
    frame.data[2] = nullptr;
    frame.linesize[2] = 0;
}

/// Gives each empty pixel of a row what is in `one`, or else in `other`.
void fill_from(Pixel* __restrict row, const Pixel* one, const Pixel* other, int count) {
    for (int x = 0; x < count; ++x) {
        const Pixel first = one[x];
        const Pixel second = other[x];
        const Pixel neighbour = first != 0 ? first : second;
        row[x] = row[x] != 0 ? row[x] : neighbour;
    }
}

/// The colours alone, spread three pixels into the clear parts. Chroma is shared across an edge,
/// and players interpolate it further, so black under the clear side would show as a dull rim.
Image spread_colors(const Image& picture) {
    const auto [width, height] = picture.size();
    Image colors(picture.size());
    const std::span all(colors.row<Pixel>(0), picture.size().area());
    std::transform(picture.row<Pixel>(0), picture.row<Pixel>(height), all.begin(),
                   [](Pixel pixel) { return (pixel & kAlpha) != 0 ? pixel | kAlpha : 0; });

    Image before(picture.size());
    for (const int step : {1, 2}) {
        std::vector<Pixel> padded(width + 2 * step);
        for (int y = 0; y < height; ++y) {
            std::copy_n(colors.row<Pixel>(y), width, padded.begin() + step);
            fill_from(colors.row<Pixel>(y), padded.data(), &padded.back() + 1 - width, width);
        }
        std::ranges::copy(colors.bytes(), before.row(0));
        for (int y = 0; y < height; ++y) {
            fill_from(colors.row<Pixel>(y), before.row<Pixel>(std::max(y - step, 0)),
                      before.row<Pixel>(std::min(y + step, height - 1)), width);
        }
    }
    for (Pixel& pixel : all) pixel |= kAlpha;
    return colors;
}

void fill_yuva420(AVFrame& frame, const Image& picture) {
    lend_yuv420(frame,
                std::make_shared<Image>(is_opaque(picture) ? to_yuv420(picture)
                                                           : to_yuv420(spread_colors(picture))));
    const auto alpha = std::make_shared<Image>(picture.size(), PixelFormat::Gray8);
    std::transform(picture.row<Pixel>(0), picture.row<Pixel>(frame.height), alpha->row(0),
                   [](Pixel pixel) { return static_cast<std::uint8_t>(pixel >> 24U); });
    frame.data[3] = lend(frame.buf[1], alpha);
    frame.linesize[3] = frame.width;
}

/// Sets each sample of a plane from its pixel.
template <typename Convert>
void fill_plane(AVFrame& frame, int plane, const Image& picture, Convert convert) {
    using Sample = decltype(convert(Pixel{}));
    for (int y = 0; y < frame.height; ++y) {
        auto* const row = frame.data[plane] + std::ptrdiff_t{y} * frame.linesize[plane];
        std::transform(picture.row<Pixel>(y), picture.row<Pixel>(y + 1),
                       reinterpret_cast<Sample*>(row), convert);
    }
}

void fill_yuv444p10(AVFrame& frame, const Image& picture) {
    const auto level = [](Pixel pixel, unsigned channel) {
        return static_cast<float>(static_cast<int>(pixel >> (8 * channel) & 0xffU)) * (1.0F / 255);
    };
    const auto luma = [&](Pixel pixel) {
        return 0.2126F * level(pixel, 0) + 0.7152F * level(pixel, 1) + 0.0722F * level(pixel, 2);
    };
    const auto fill = [&](int plane, float zero, float span, auto signal) {
        fill_plane(frame, plane, picture, [=](Pixel pixel) {
            return static_cast<std::uint16_t>(zero + 0.5F + span * signal(pixel));
        });
    };
    fill(0, 64, 876, luma);
    fill(1, 512, 896 / 1.8556F, [&](Pixel pixel) { return level(pixel, 2) - luma(pixel); });
    fill(2, 512, 896 / 1.5748F, [&](Pixel pixel) { return level(pixel, 0) - luma(pixel); });
    if (frame.data[3] != nullptr) fill(3, 0, 1023, [&](Pixel pixel) { return level(pixel, 3); });
}

void fill_bgra(AVFrame& frame, const Image& picture) {
    fill_plane(frame, 0, picture, [](Pixel pixel) {
        return (pixel & 0xff00ff00U) | (pixel >> 16U & 0xffU) | (pixel & 0xffU) << 16U;
    });
}

}  // namespace

AvFrame to_av_frame(const Frame& frame, AVPixelFormat pixels, Size size) {
    AvFrame result = make_frame();
    result->format = pixels;
    result->width = size.width;
    result->height = size.height;
    describe_pixels(*result, pixels);

    if (pixels == AV_PIX_FMT_YUV420P || pixels == AV_PIX_FMT_NV12) {
        lend_yuv420(*result,
                    frame.yuv420 ? frame.yuv420 : std::make_shared<Image>(to_yuv420(*frame.rgba)));
        if (pixels == AV_PIX_FMT_NV12) interleave_chroma(*result);
        return result;
    }
    expect(frame.rgba->size() == size, "a frame of the output's size");
    if (pixels == AV_PIX_FMT_YUVA420P) {
        fill_yuva420(*result, *frame.rgba);
        return result;
    }
    if (av_frame_get_buffer(result.get(), 0) < 0) throw std::bad_alloc();
    (result->colorspace == AVCOL_SPC_RGB ? fill_bgra : fill_yuv444p10)(*result, *frame.rgba);
    return result;
}

}  // namespace retrofx::media
