#pragma once

// The times of a video's frames, read from its packets without decoding them.

#include <filesystem>
#include <vector>

#include "base/time.h"
#include "media/av/demuxer.h"
#include "media/read/frame_start.h"

namespace retrofx::media {

/// Frame durations in seconds: all of an animation's, or a video's first few hundred.
std::vector<double> frame_lengths(const std::filesystem::path& path);

/// Tags a stream as variable frame rate, so that its uneven timestamps are kept when it is read.
void mark_variable_rate(AVStream& stream);

/// Every frame's start time, if frames have individual delays: in a GIF, an APNG, a video tagged by
/// mark_variable_rate(), or a video with sparse frames. Otherwise the result is empty.
FrameStarts frame_starts(const std::filesystem::path& path, Rational fps);

/// Snaps a timestamp that was rounded up back to the `fps` grid. Most containers round to a
/// millisecond, and a render at the same rate would miss a frame that this made late.
double due_seconds(double stored, Rational fps, const AVStream& stream);

}  // namespace retrofx::media
