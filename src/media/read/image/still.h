#pragma once

#include <filesystem>

#include "base/image.h"
#include "media/color/color_profile.h"

namespace retrofx::media {

/// Decodes a still image to Rgba8, or Rgba16 if the file has more than 8 bits. Throws InputError.
Image read_still(const std::filesystem::path& path, ProfileUse use = ProfileUse::Apply);

}  // namespace retrofx::media
