#pragma once

#include <string_view>

#include "media/color_profile.h"
#include "media/still_header.h"

namespace retrofx::media {

/// The colour space that a PNG, JPEG, WebP, TIFF or BMP states. Other kinds give sRGB.
ColorProfile embedded_profile(StillKind kind, std::string_view bytes);

/// The same for an APNG, which may be too large to read whole. Other files give sRGB.
ColorProfile apng_profile(const InputFile& file);

}  // namespace retrofx::media
