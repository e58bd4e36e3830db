#pragma once

#include <filesystem>
#include <optional>

#include "base/geometry.h"
#include "base/time.h"

namespace retrofx::media {

struct MediaFacts {
    Size size;          ///< Of the images that readers return, upright.
    Size display_size;  ///< With square pixels.
    bool is_still = false;
    bool may_be_transparent = false;
    bool has_sound = false;
    std::optional<Rational> fps;  ///< Absent for a still.
    double seconds = 0;           ///< How long the picture lasts; 0 for a still.
};

/// Tells a picture or a video by its content, whatever its name. Throws InputError.
MediaFacts probe(const std::filesystem::path& path);

}  // namespace retrofx::media
