#include "media/color/to_rgba.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <memory>

#include "base/error.h"
#include "base/vectorised.h"

extern "C" {
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

namespace retrofx::media {
namespace {

static_assert(std::endian::native == std::endian::little, "pixels are packed as words");

/// A YUV matrix, given by its luma coefficients Kr and Kb.
struct Matrix {
    double red;
    double blue;
    int swscale_name;
};

/// The tag of a frame's matrix. One that is missing or unknown is guessed from the frame's size.
AVColorSpace colorspace_of(const AVFrame& frame) {
    switch (frame.colorspace) {
        case AVCOL_SPC_BT709:
        case AVCOL_SPC_SMPTE240M: return frame.colorspace;
        case AVCOL_SPC_FCC:
        case AVCOL_SPC_BT470BG:
        case AVCOL_SPC_SMPTE170M: return AVCOL_SPC_BT470BG;
        case AVCOL_SPC_BT2020_NCL:
        case AVCOL_SPC_BT2020_CL: return AVCOL_SPC_BT2020_NCL;
        default:
            return frame.width >= 1280 || frame.height > 576 ? AVCOL_SPC_BT709 : AVCOL_SPC_BT470BG;
    }
}

Matrix matrix_of(const AVFrame& frame) {
    switch (colorspace_of(frame)) {
        case AVCOL_SPC_BT709: return {0.2126, 0.0722, SWS_CS_ITU709};
        case AVCOL_SPC_SMPTE240M: return {0.212, 0.087, SWS_CS_SMPTE240M};
        case AVCOL_SPC_BT2020_NCL: return {0.2627, 0.0593, SWS_CS_BT2020};
        default: return {0.299, 0.114, SWS_CS_ITU601};
    }
}

bool is_full_range(const AVFrame& frame, const AVPixFmtDescriptor& layout) {
    if (frame.color_range != AVCOL_RANGE_UNSPECIFIED) return frame.color_range == AVCOL_RANGE_JPEG;
    return layout.nb_components < 3 || std::string_view(layout.name).starts_with("yuvj");
}

/// Fixed-point YUV to RGB coefficients for `Channel` output. Sums fit in 32 bits.
template <typename Channel>
struct YuvFactors {
    static constexpr int kShift = sizeof(Channel) == 1 ? 20 : 12;
    static constexpr int kWhite = std::numeric_limits<Channel>::max();

    /// A factory, since clang fails to link a constructor that only a vectorised function calls.
    static YuvFactors of(Matrix matrix, bool full_range, int depth) {
        const auto fixed = [](double factor) {
            return static_cast<int>(std::lround(factor * kWhite * (1 << kShift)));
        };
        const int top = (1 << depth) - 1;
        const double chroma_span = full_range ? top : 224 << (depth - 8);
        const double green = 1 - matrix.red - matrix.blue;
        const double red_swing = 2 * (1 - matrix.red) / chroma_span;
        const double blue_swing = 2 * (1 - matrix.blue) / chroma_span;
        return {
            .largest = top,
            .black = full_range ? 0 : 16 << (depth - 8),
            .gray = 1 << (depth - 1),
            .luma = fixed(1.0 / (full_range ? top : 219 << (depth - 8))),
            .red_from_cr = fixed(red_swing),
            .green_from_cr = fixed(red_swing * matrix.red / green),
            .green_from_cb = fixed(blue_swing * matrix.blue / green),
            .blue_from_cb = fixed(blue_swing),
        };
    }

    int largest, black, gray;
    int luma, red_from_cr, green_from_cr, green_from_cb, blue_from_cb;
};

/// One pixel as a word, which vectorises far better than four channels do.
template <typename Channel>
using Word = std::conditional_t<sizeof(Channel) == 1, std::uint32_t, std::uint64_t>;

template <typename Channel>
Word<Channel> opaque_pixel(Word<Channel> red, Word<Channel> green, Word<Channel> blue) {
    constexpr unsigned kBits = 8 * sizeof(Channel);
    constexpr Word<Channel> kOpaque = std::numeric_limits<Channel>::max();
    return red | green << kBits | blue << (2 * kBits) | kOpaque << (3 * kBits);
}

template <typename Channel, typename Sample>
[[gnu::always_inline]] inline Word<Channel> yuv_pixel(const YuvFactors<Channel>& factors, Sample y,
                                                      Sample cb, Sample cr) {
    using Factors = YuvFactors<Channel>;
    // Raw video may have garbage in the bits above its depth.
    const auto value = [&](int sample) {
        return sizeof(Sample) == 1 ? sample : sample & factors.largest;
    };
    const auto level = [](int sum) {
        return std::min(std::max(sum >> Factors::kShift, 0), int{Factors::kWhite});
    };
    const int luma = (value(y) - factors.black) * factors.luma + (1 << (Factors::kShift - 1));
    const int blue = value(cb) - factors.gray;
    const int red = value(cr) - factors.gray;
    return opaque_pixel<Channel>(
        level(luma + red * factors.red_from_cr),
        level(luma - (red * factors.green_from_cr + blue * factors.green_from_cb)),
        level(luma + blue * factors.blue_from_cb));
}

template <typename Sample>
const Sample* plane_row(const AVFrame& frame, int plane, int y) {
    return reinterpret_cast<const Sample*>(frame.data[plane] +
                                           std::ptrdiff_t{y} * frame.linesize[plane]);
}

/// Chroma is repeated, not interpolated, which keeps pixel art's edges and inverts to_yuv420().
template <typename Channel, typename Sample>
[[gnu::always_inline]] inline void convert_yuv(const AVFrame& frame,
                                               const AVPixFmtDescriptor& layout, Image& image) {
    const auto factors = YuvFactors<Channel>::of(matrix_of(frame), is_full_range(frame, layout),
                                                 layout.comp[0].depth);
    const std::ptrdiff_t width = frame.width;
    for (int y = 0; y < frame.height; ++y) {
        const auto* luma = plane_row<Sample>(frame, 0, y);
        const auto* cb = plane_row<Sample>(frame, 1, y >> layout.log2_chroma_h);
        const auto* cr = plane_row<Sample>(frame, 2, y >> layout.log2_chroma_h);
        auto* __restrict out = image.row<Word<Channel>>(y);
        if (layout.log2_chroma_w == 0) {
            for (std::ptrdiff_t x = 0; x < width; ++x) {
                out[x] = yuv_pixel(factors, luma[x], cb[x], cr[x]);
            }
            continue;
        }
        for (std::ptrdiff_t x = 0; x < width / 2; ++x) {
            out[2 * x] = yuv_pixel(factors, luma[2 * x], cb[x], cr[x]);
            out[2 * x + 1] = yuv_pixel(factors, luma[2 * x + 1], cb[x], cr[x]);
        }
        const std::ptrdiff_t last = width - 1;
        out[last] = yuv_pixel(factors, luma[last], cb[last / 2], cr[last / 2]);
    }
}

template <typename Channel, typename Sample>
void copy_alpha(const AVFrame& frame, int depth, Image& image) {
    const int largest = (1 << depth) - 1;
    const float scale = float{std::numeric_limits<Channel>::max()} / static_cast<float>(largest);
    for (int y = 0; y < frame.height; ++y) {
        const auto* alpha = plane_row<Sample>(frame, 3, y);
        auto* out = image.row<Channel>(y);
        for (std::ptrdiff_t x = 0; x < image.size().width; ++x) {
            const float level = static_cast<float>(alpha[x] & largest) * scale;
            // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround() is slow.
            out[4 * x + 3] = static_cast<Channel>(level + 0.5F);
        }
    }
}

template <typename Channel>
[[gnu::always_inline]] inline void convert_yuva(const AVFrame& frame,
                                                const AVPixFmtDescriptor& layout, Image& image) {
    const int depth = layout.comp[0].depth;
    const bool has_alpha = layout.nb_components == 4;
    if (depth == 8) {
        convert_yuv<Channel, std::uint8_t>(frame, layout, image);
        if (has_alpha) copy_alpha<Channel, std::uint8_t>(frame, depth, image);
    } else {
        convert_yuv<Channel, std::uint16_t>(frame, layout, image);
        if (has_alpha) copy_alpha<Channel, std::uint16_t>(frame, depth, image);
    }
}

RETROFX_VECTORISED void convert_planar_yuv(const AVFrame& frame, const AVPixFmtDescriptor& layout,
                                           Image& image) {
    if (image.format() == PixelFormat::Rgba8) {
        convert_yuva<std::uint8_t>(frame, layout, image);
    } else {
        convert_yuva<std::uint16_t>(frame, layout, image);
    }
}

RETROFX_VECTORISED void convert_planar_rgb(const AVFrame& frame, Image& image) {
    const int width = frame.width;
    for (int y = 0; y < frame.height; ++y) {
        const auto* green = plane_row<std::uint8_t>(frame, 0, y);
        const auto* blue = plane_row<std::uint8_t>(frame, 1, y);
        const auto* red = plane_row<std::uint8_t>(frame, 2, y);
        auto* __restrict out = image.row<std::uint32_t>(y);
        for (int x = 0; x < width; ++x)
            out[x] = opaque_pixel<std::uint8_t>(red[x], green[x], blue[x]);
    }
}

/// Whether it is planar YUV with chroma at least half as wide as luma, as nearly all video is.
bool is_planar_yuv(const AVPixFmtDescriptor& layout) {
    return (layout.flags & ~std::uint64_t{AV_PIX_FMT_FLAG_ALPHA}) == AV_PIX_FMT_FLAG_PLANAR &&
           layout.nb_components >= 3 && layout.comp[2].plane == 2 && layout.comp[0].shift == 0 &&
           layout.log2_chroma_w <= 1;
}

struct FreeScaler {
    void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
};
using Scaler = std::unique_ptr<SwsContext, FreeScaler>;

AVPixelFormat av_format(const Image& image) {
    return image.format() == PixelFormat::Rgba16 ? AV_PIX_FMT_RGBA64 : AV_PIX_FMT_RGBA;
}

// SWS_BITEXACT is omitted because it makes a plain RGB channel swap go through YUV.
constexpr int kAccurateScaling =
    SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP;

Scaler make_scaler(Size size, AVPixelFormat format, const Image& into) {
    Scaler scaler(sws_getContext(size.width, size.height, format, into.size().width,
                                 into.size().height, av_format(into), kAccurateScaling, nullptr,
                                 nullptr, nullptr));
    if (!scaler) {
        throw WorkError(std::string("FFmpeg cannot convert pixels of the format ") +
                        av_get_pix_fmt_name(format));
    }
    return scaler;
}

AvFrame padded_frame(Size size, AVPixelFormat format) {
    AvFrame frame = make_frame();
    frame->width = size.width;
    frame->height = size.height;
    frame->format = format;
    if (av_frame_get_buffer(frame.get(), 0) < 0) throw std::bad_alloc();
    return frame;
}

/// swscale may touch bytes past a row's end, so it is given only padded frames, never an Image.
AvFrame padded_frame_like(const Image& image) {
    return padded_frame(image.size(), av_format(image));
}

void copy_packed(const AVFrame& frame, Image& image) {
    const auto row_bytes = static_cast<int>(image.row_bytes());
    av_image_copy_plane(image.row(0), row_bytes, frame.data[0], frame.linesize[0], row_bytes,
                        frame.height);
}

void scale(SwsContext& scaler, const AVFrame& frame, Image& image) {
    const AvFrame scaled = padded_frame_like(image);
    const int rows = sws_scale(&scaler, frame.data, frame.linesize, 0, frame.height, scaled->data,
                               scaled->linesize);
    expect(rows == scaled->height, "a whole converted picture");
    copy_packed(*scaled, image);
}

}  // namespace

Image to_rgba(const AVFrame& frame, PixelFormat format) {
    const auto stored = static_cast<AVPixelFormat>(frame.format);
    const AVPixFmtDescriptor& layout = *av_pix_fmt_desc_get(stored);
    Image image({frame.width, frame.height}, format);
    // swscale is either several levels off or several times slower, so common formats bypass it.
    if (is_planar_yuv(layout)) {
        convert_planar_yuv(frame, layout, image);
    } else if (stored == AV_PIX_FMT_GBRP && format == PixelFormat::Rgba8) {
        convert_planar_rgb(frame, image);
    } else if (stored == av_format(image)) {
        copy_packed(frame, image);
    } else {
        const Scaler scaler = make_scaler(image.size(), stored, image);
        if ((layout.flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)) == 0) {
            constexpr int kUnchanged = 1 << 16;
            const int* matrix = sws_getCoefficients(matrix_of(frame).swscale_name);
            sws_setColorspaceDetails(scaler.get(), matrix, is_full_range(frame, layout) ? 1 : 0,
                                     matrix, 1, 0, kUnchanged, kUnchanged);
        }
        scale(*scaler, frame, image);
    }
    return image;
}

bool has_planar_view(const AVFrame& frame, const FrameView& view) {
    const AVPixFmtDescriptor& layout =
        *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
    // Colour that has alpha must be premultiplied before it is averaged.
    if (view.averages() && layout.nb_components == 4) return false;
    return is_planar_yuv(layout) || frame.format == AV_PIX_FMT_GBRP;
}

Image to_rgba(const AVFrame& frame, const FrameView& view, PixelFormat format) {
    AVPixFmtDescriptor layout = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
    const int depth = layout.comp[0].depth;
    const bool is_yuv = is_planar_yuv(layout);
    const AVPixelFormat storage = depth > 8 ? AV_PIX_FMT_YUVA444P16 : AV_PIX_FMT_YUVA444P;
    const AvFrame planes = padded_frame(view.size, is_yuv ? storage : AV_PIX_FMT_GBRP);
    for (int i = 0; i < layout.nb_components; ++i) {
        const bool is_chroma = i == 1 || i == 2;
        const Offset subsampling =
            is_chroma ? Offset{layout.log2_chroma_w, layout.log2_chroma_h} : Offset{};
        copy_view({frame.data[i], frame.linesize[i], depth, subsampling}, view, planes->data[i],
                  planes->linesize[i]);
    }
    if (!is_yuv) return to_rgba(*planes, format);

    layout.log2_chroma_w = layout.log2_chroma_h = 0;
    planes->color_range = frame.color_range;
    planes->colorspace = colorspace_of(frame);
    Image image(view.size, format);
    convert_planar_yuv(*planes, layout, image);
    return image;
}

Image letterboxed(const Image& image, Size shown, Size size, bool has_alpha) {
    const AvFrame frame = padded_frame_like(image);
    const auto row_bytes = static_cast<int>(image.row_bytes());
    av_image_copy_plane(frame->data[0], frame->linesize[0], image.row(0), row_bytes, row_bytes,
                        frame->height);
    Image scaled(shown);
    scale(*make_scaler(image.size(), AV_PIX_FMT_RGBA, scaled), *frame, scaled);
    if (shown == size) return scaled;

    Image result = Image::cleared(size);
    const auto bytes = result.bytes();
    for (std::size_t alpha = 3; !has_alpha && alpha < bytes.size(); alpha += 4) bytes[alpha] = 255;
    const std::size_t left = bytes_per_pixel(PixelFormat::Rgba8) * ((size.width - shown.width) / 2);
    const int top = (size.height - shown.height) / 2;
    for (int y = 0; y < shown.height; ++y) {
        std::copy_n(scaled.row(y), scaled.row_bytes(), result.row(top + y) + left);
    }
    return result;
}

}  // namespace retrofx::media
