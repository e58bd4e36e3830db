#pragma once

// Raw CMYK decoding. Other decoders convert to RGB by a formula, but an ICC profile needs the inks.

#include <optional>
#include <string>
#include <string_view>

#include "base/image.h"

namespace retrofx::media {

/// A JPEG's amounts of ink in the four channels of an Rgba8 image. Empty unless it is CMYK or YCCK.
std::optional<Image> decode_cmyk_jpeg(std::string_view bytes);

/// A copy of a CMYK TIFF that is labelled RGB, so that its four inks decode as RGBA. Empty unless
/// it is CMYK without alpha.
std::optional<std::string> cmyk_tiff_as_rgba(std::string_view bytes);

}  // namespace retrofx::media
