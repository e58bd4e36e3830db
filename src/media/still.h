#pragma once

#include <filesystem>

#include "base/image.h"

namespace retrofx::media {

/// Rgba8, or Rgba16 where the file has 16 bits. Throws InputError.
Image read_still(const std::filesystem::path& path);

}  // namespace retrofx::media
