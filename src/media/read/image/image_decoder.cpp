#include "media/read/image/image_decoder.h"

#include <optional>

#include "media/read/image/still_header.h"

namespace retrofx::media {

bool has_image_decoder(const InputFile& file) {
    const std::optional<StillKind> kind = still_kind(file);
    return kind == StillKind::WebP || kind == StillKind::Avif || kind == StillKind::JpegXl;
}

std::unique_ptr<ImageDecoder> open_image_decoder(const InputFile& file) {
    const std::optional<StillKind> kind = still_kind(file);
    if (kind == StillKind::Avif) return open_avif(file);
    return kind == StillKind::JpegXl ? open_jpeg_xl(file) : open_webp(file);
}

}  // namespace retrofx::media
