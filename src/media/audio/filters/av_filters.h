#pragma once

#include <string>
#include <vector>

#include "media/audio/audio.h"

namespace retrofx::media {

/// Both channels become their mean.
constexpr const char* kMonoFilter = "pan=stereo|c0=0.5*c0+0.5*c1|c1=0.5*c0+0.5*c1";

/// Runs libavfilter's filters, in the ffmpeg program's syntax. They must have no latency, and their
/// result must not depend on the size of a frame.
Audio av_filtered(const Audio& input, const std::vector<std::string>& filters);

}  // namespace retrofx::media
