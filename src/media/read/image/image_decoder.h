#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "base/image.h"
#include "io/input_file.h"
#include "media/color/color_profile.h"

namespace retrofx::media {

/// Decodes a format that holds either a still or an animation. Failures are InputErrors.
class ImageDecoder {
public:
    struct Info {
        Size size;          ///< After orientation.
        Size display_size;  ///< With square pixels.
        bool has_alpha = false;
        ColorProfile profile;
        std::vector<double> delays;  ///< Frame durations in seconds. A still has one.
    };

    virtual ~ImageDecoder() = default;

    const Info& info() const { return info_; }

    /// The upright frame as Rgba8 or Rgba16, in the file's own colour space. Sequential access is
    /// fastest.
    virtual Image frame(std::size_t index) = 0;

protected:
    Info info_;
};

/// Whether the file is a WebP, an AVIF or a JPEG XL.
bool has_image_decoder(const InputFile& file);

/// The file must outlive the decoder.
std::unique_ptr<ImageDecoder> open_image_decoder(const InputFile& file);

std::unique_ptr<ImageDecoder> open_webp(const InputFile& file);
std::unique_ptr<ImageDecoder> open_avif(const InputFile& file);
std::unique_ptr<ImageDecoder> open_jpeg_xl(const InputFile& file);

}  // namespace retrofx::media
