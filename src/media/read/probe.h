#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "base/geometry.h"
#include "base/time.h"
#include "media/read/frame_start.h"

namespace retrofx::media {

struct MediaInfo {
    Size size;          ///< Of the images that readers return, upright.
    Size display_size;  ///< With square pixels.
    bool is_still = false;
    bool may_be_transparent = false;
    bool has_audio = false;
    std::optional<Rational> fps;  ///< Of the fields, if interlaced. Absent for a still.
    double seconds = 0;           ///< How long the picture lasts; 0 for a still.
    std::shared_ptr<const FrameStarts> frame_starts;  ///< Only if each frame has its own delay.
};

/// Tells a picture or a video by its content, whatever its name. Throws InputError.
MediaInfo probe(const std::filesystem::path& path);

}  // namespace retrofx::media
