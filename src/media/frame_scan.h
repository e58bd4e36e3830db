#pragma once

// The times of a video's frames, read from its packets without decoding them.

#include <filesystem>
#include <vector>

#include "base/time.h"
#include "media/demuxer.h"
#include "media/frame_start.h"

namespace retrofx::media {

/// The seconds for which each frame shows: all of an animation's, or a video's first few hundred.
std::vector<double> frame_lengths(const std::filesystem::path& path);

/// Every frame's start, if each has a delay of its own: in a GIF or an APNG, or in a video that
/// stores a frame only now and then, as one made from a GIF does. Otherwise it is empty.
FrameStarts frame_starts(const std::filesystem::path& path, Rational fps);

/// Containers round times, most to a millisecond. A frame that this made late would be missed by a
/// render at its own rate, so it is due at that rate's time.
double due_seconds(double stored, Rational fps, const AVStream& stream);

}  // namespace retrofx::media
