#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "base/geometry.h"
#include "base/time.h"
#include "media/read/frame_start.h"

namespace retrofx::media {

struct MediaInfo {
    Size size;          ///< The size of the upright images that readers return.
    Size display_size;  ///< With square pixels.
    bool is_still = false;
    bool is_video = false;  ///< Neither a still nor an animated image, such as a GIF.
    bool may_be_transparent = false;
    bool has_audio = false;
    std::optional<Rational> fps;  ///< The field rate, if interlaced. Absent for a still.
    double seconds = 0;           ///< The video track's duration; 0 for a still.
    std::shared_ptr<const FrameStarts> frame_starts;  ///< Only if each frame has its own delay.
};

/// Reads the properties of an image or a video. The format is detected from the content, not the
/// name. Throws InputError.
MediaInfo probe(const std::filesystem::path& path);

/// What probe() says of this, without the cost of opening a video.
bool is_still(const std::filesystem::path& path);

}  // namespace retrofx::media
