#pragma once

#include <string_view>

#include "media/color/color_profile.h"
#include "media/read/image/still_header.h"

namespace retrofx::media {

/// The colour space that a PNG, JPEG, GIF, WebP, TIFF or BMP states. Other kinds give sRGB.
ColorProfile embedded_profile(StillKind kind, std::string_view bytes);

/// Like embedded_profile(), but reads only the start of an APNG or a GIF, which may be very large.
/// Other files give sRGB.
ColorProfile animation_profile(const InputFile& file);

}  // namespace retrofx::media
