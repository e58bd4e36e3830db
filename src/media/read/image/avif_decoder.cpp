#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>
#include <thread>

#include <avif/avif.h>
#include <fmt/core.h>

#include "base/limits.h"
#include "media/av/demuxer.h"
#include "media/av/lazy_library.h"
#include "media/read/image/image_decoder.h"
#include "media/read/image/still_header.h"
#include "media/read/orientation.h"

namespace retrofx::media {
namespace {

/// libavif's functions, loaded at first use, since few renders need its fifteen dependencies.
struct Libavif {
    static constexpr const char* kFile = RETROFX_LIBAVIF_FILE;
    RETROFX_LOADED(avifDecoderCreate);
    RETROFX_LOADED(avifDecoderDestroy);
    RETROFX_LOADED(avifDecoderSetIOMemory);
    RETROFX_LOADED(avifDecoderParse);
    RETROFX_LOADED(avifDecoderNthImage);
    RETROFX_LOADED(avifDecoderNthImageTiming);
    RETROFX_LOADED(avifRGBImageSetDefaults);
    RETROFX_LOADED(avifImageYUVToRGB);
    RETROFX_LOADED(avifResultToString);
};

const Libavif& library() {
    static const Libavif functions;
    return functions;
}

/// The rotation is anticlockwise, and comes before the mirroring.
Orientation orientation_of(const avifImage& image) {
    const int turns = (image.transformFlags & AVIF_TRANSFORM_IROT) != 0 ? image.irot.angle : 0;
    Orientation orientation = turned_anticlockwise(turns);
    if ((image.transformFlags & AVIF_TRANSFORM_IMIR) != 0) {
        const auto [is_left_right] = image.imir;  // The member's name depends on the version.
        bool& flip = is_left_right != 0 ? orientation.flip_x : orientation.flip_y;
        flip = !flip;
    }
    return orientation;
}

struct Crop {
    Offset corner;
    Size size;
};

/// The clean aperture, whose offset is from the image's centre. An invalid one crops nothing.
Crop crop_of(const avifImage& image) {
    const Size whole{static_cast<int>(image.width), static_cast<int>(image.height)};
    if ((image.transformFlags & AVIF_TRANSFORM_CLAP) == 0) return {{}, whole};
    const auto fraction = [](std::uint32_t numerator, std::uint32_t denominator) {
        return static_cast<std::int32_t>(numerator) / std::max<double>(denominator, 1);
    };
    const avifCleanApertureBox& box = image.clap;
    const double width = std::floor(fraction(box.widthN, box.widthD));
    const double height = std::floor(fraction(box.heightN, box.heightD));
    const double left = fraction(box.horizOffN, box.horizOffD) + (whole.width - width) / 2;
    const double top = fraction(box.vertOffN, box.vertOffD) + (whole.height - height) / 2;
    if (std::min(width, height) < 1 || std::min(left, top) < 0 || left + width > whole.width ||
        top + height > whole.height) {
        return {{}, whole};
    }
    return {{static_cast<int>(left), static_cast<int>(top)},
            {static_cast<int>(width), static_cast<int>(height)}};
}

Image cropped(Image whole, const Crop& crop) {
    if (crop.size == whole.size()) return whole;
    Image part(crop.size, whole.format());
    const std::size_t left = crop.corner.x * bytes_per_pixel(whole.format());
    for (int y = 0; y < crop.size.height; ++y) {
        std::memcpy(part.row(y), whole.row(crop.corner.y + y) + left, part.row_bytes());
    }
    return part;
}

Size with_square_pixels(const avifImage& image, Size size) {
    const auto [across, down] = image.pasp;
    if ((image.transformFlags & AVIF_TRANSFORM_PASP) == 0 || across == 0 || down == 0) return size;
    const double width = std::clamp(1.0 * size.width * across / down, 1.0, 1e9);
    return {static_cast<int>(std::lround(width)), size.height};
}

ColorProfile profile_of(const avifImage& image) {
    if (image.icc.size == 0) {
        return cicp_profile(image.colorPrimaries, image.transferCharacteristics);
    }
    return {.icc = {reinterpret_cast<const char*>(image.icc.data), image.icc.size}};
}

class AvifDecoder final : public ImageDecoder {
public:
    explicit AvifDecoder(const InputFile& file)
        : file_(file),
          bytes_(read_still_bytes(file)),
          decoder_(allocated(library().avifDecoderCreate()), library().avifDecoderDestroy) {
        decoder_->strictFlags = AVIF_STRICT_DISABLED;  // Older writers leave out required boxes.
        decoder_->ignoreExif = decoder_->ignoreXMP = AVIF_TRUE;
        decoder_->maxThreads =
            static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
        check(library().avifDecoderSetIOMemory(
            decoder_.get(), reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size()));
        check(library().avifDecoderParse(decoder_.get()));

        const avifImage& image = *decoder_->image;
        check_size(file_, {static_cast<int>(image.width), static_cast<int>(image.height)});
        decoder_->imageSizeLimit = limits::kPictureArea;  // A frame may exceed the stated size.
        const Size stored = crop_of(image).size;
        info_ = {.size = upright(stored, orientation_of(image)),
                 .display_size = upright(with_square_pixels(image, stored), orientation_of(image)),
                 .has_alpha = decoder_->alphaPresent != AVIF_FALSE,
                 .profile = profile_of(image)};
        check_size(file_, info_.display_size);
        for (int index = 0; index < decoder_->imageCount; ++index) {
            avifImageTiming timing{};
            check(library().avifDecoderNthImageTiming(decoder_.get(), index, &timing));
            info_.delays.push_back(timing.duration);
        }
    }

    Image frame(std::size_t index) override {
        check(library().avifDecoderNthImage(decoder_.get(), static_cast<std::uint32_t>(index)));
        const avifImage& image = *decoder_->image;
        if (upright(crop_of(image).size, orientation_of(image)) != info_.size) {
            refuse(file_, "it is damaged: a frame is not of the stated size");
        }
        const bool is_deep = image.depth > 8;
        Image pixels({static_cast<int>(image.width), static_cast<int>(image.height)},
                     is_deep ? PixelFormat::Rgba16 : PixelFormat::Rgba8);
        avifRGBImage rgba{};
        library().avifRGBImageSetDefaults(&rgba, &image);
        rgba.depth = is_deep ? 16 : 8;
        rgba.avoidLibYUV = AVIF_TRUE;  // libyuv's coefficients are several levels off.
        rgba.pixels = pixels.row(0);
        rgba.rowBytes = static_cast<std::uint32_t>(pixels.row_bytes());
        if (library().avifImageYUVToRGB(&image, &rgba) != AVIF_RESULT_OK) {
            refuse(file_, "its colour matrix is not supported; export it as PNG");
        }
        return upright(cropped(std::move(pixels), crop_of(image)), orientation_of(image));
    }

private:
    void check(avifResult result) const {
        if (result == AVIF_RESULT_OK) return;
        refuse(file_, fmt::format("it is cut short or damaged (libavif says: {})",
                                  library().avifResultToString(result)));
    }

    const InputFile& file_;
    std::string bytes_;
    std::unique_ptr<avifDecoder, void (*)(avifDecoder*)> decoder_;
};

}  // namespace

std::unique_ptr<ImageDecoder> open_avif(const InputFile& file) {
    return std::make_unique<AvifDecoder>(file);
}

}  // namespace retrofx::media
