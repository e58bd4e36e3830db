#include "media/color/to_av_frame.h"

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "base/error.h"
#include "media/color/yuv.h"

namespace retrofx::media {
namespace {

/// Packed RGBA, with red in the lowest byte.
using Pixel = std::uint32_t;
constexpr Pixel kOpaqueAlpha = 0xff000000;

/// Wraps an image in a reference-counted buffer, since libav copies frames that have none.
std::uint8_t* wrap_buffer(AVBufferRef*& buffer, const ImagePtr& image) {
    auto* const bytes = const_cast<std::uint8_t*>(image->row(0));
    auto owner = std::make_unique<ImagePtr>(image);
    const auto release = [](void* held, std::uint8_t*) { delete static_cast<ImagePtr*>(held); };
    buffer = allocated(av_buffer_create(bytes, image->bytes().size(), release, owner.get(),
                                        AV_BUFFER_FLAG_READONLY));
    std::ignore = owner.release();
    return bytes;
}

void wrap_yuv420(AVFrame& frame, const ImagePtr& planes) {
    const Size layout = yuv420_layout({frame.width, frame.height});
    expect(planes->size() == layout, "a frame of the output's size");
    frame.data[0] = wrap_buffer(frame.buf[0], planes);
    frame.data[1] = frame.data[0] + layout.area() / 3 * 2;
    frame.data[2] = frame.data[1] + layout.width / 2;
    frame.linesize[0] = frame.linesize[1] = frame.linesize[2] = layout.width;
}

/// Converts YUV420P to NV12 by interleaving the two chroma planes.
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
    frame.data[1] = wrap_buffer(frame.buf[1], pairs);
    frame.data[2] = nullptr;
    frame.linesize[2] = 0;
}

/// Replaces each zero pixel of `row` with the pixel from `one` or, if that is zero too, `other`.
void fill_from(Pixel* __restrict row, const Pixel* one, const Pixel* other, int count) {
    for (int x = 0; x < count; ++x) {
        const Pixel first = one[x];
        const Pixel second = other[x];
        const Pixel neighbour = first != 0 ? first : second;
        row[x] = row[x] != 0 ? row[x] : neighbour;
    }
}

/// Returns an opaque copy with colours bled three pixels into transparent areas. Chroma is
/// subsampled across an edge and players interpolate it further, so black under transparent pixels
/// would show as a dull fringe.
Image spread_colors(const Image& image) {
    const auto [width, height] = image.size();
    Image colors(image.size());
    const std::span all(colors.row<Pixel>(0), image.size().area());
    std::transform(image.row<Pixel>(0), image.row<Pixel>(height), all.begin(), [](Pixel pixel) {
        return (pixel & kOpaqueAlpha) != 0 ? pixel | kOpaqueAlpha : 0;
    });

    Image before(image.size());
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
    for (Pixel& pixel : all) pixel |= kOpaqueAlpha;
    return colors;
}

void fill_yuva420(AVFrame& frame, const Image& image) {
    wrap_yuv420(frame, std::make_shared<Image>(is_opaque(image) ? to_yuv420(image)
                                                                : to_yuv420(spread_colors(image))));
    const auto alpha = std::make_shared<Image>(image.size(), PixelFormat::Gray8);
    std::transform(image.row<Pixel>(0), image.row<Pixel>(frame.height), alpha->row(0),
                   [](Pixel pixel) { return static_cast<std::uint8_t>(pixel >> 24U); });
    frame.data[3] = wrap_buffer(frame.buf[1], alpha);
    frame.linesize[3] = frame.width;
}

/// Fills a plane with `convert` of each pixel.
template <typename Convert>
void fill_plane(AVFrame& frame, int plane, const Image& image, Convert convert) {
    using Sample = decltype(convert(Pixel{}));
    for (int y = 0; y < frame.height; ++y) {
        auto* const row = frame.data[plane] + std::ptrdiff_t{y} * frame.linesize[plane];
        std::transform(image.row<Pixel>(y), image.row<Pixel>(y + 1), reinterpret_cast<Sample*>(row),
                       convert);
    }
}

void fill_yuv444p10(AVFrame& frame, const Image& image) {
    const auto level = [](Pixel pixel, unsigned channel) {
        return static_cast<float>(static_cast<int>(pixel >> (8 * channel) & 0xffU)) * (1.0F / 255);
    };
    const auto luma = [&](Pixel pixel) {
        return 0.2126F * level(pixel, 0) + 0.7152F * level(pixel, 1) + 0.0722F * level(pixel, 2);
    };
    const auto fill = [&](int plane, float zero, float span, auto signal) {
        fill_plane(frame, plane, image, [=](Pixel pixel) {
            return static_cast<std::uint16_t>(zero + 0.5F + span * signal(pixel));
        });
    };
    fill(0, 64, 876, luma);
    fill(1, 512, 896 / 1.8556F, [&](Pixel pixel) { return level(pixel, 2) - luma(pixel); });
    fill(2, 512, 896 / 1.5748F, [&](Pixel pixel) { return level(pixel, 0) - luma(pixel); });
    if (frame.data[3] != nullptr) fill(3, 0, 1023, [&](Pixel pixel) { return level(pixel, 3); });
}

void fill_bgra(AVFrame& frame, const Image& image) {
    fill_plane(frame, 0, image, [](Pixel pixel) {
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
        wrap_yuv420(*result,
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
