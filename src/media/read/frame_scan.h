#pragma once

// The times of a video's frames, read from its packets without decoding them.

#include <filesystem>
#include <vector>

#include "base/time.h"
#include "media/av/demuxer.h"
#include "media/read/frame_start.h"

namespace retrofx::media {

/// The seconds for which each frame shows: all of an animation's, or a video's first few hundred.
std::vector<double> frame_lengths(const std::filesystem::path& path);

/// Marks a stream whose uneven times are meant, so that they are kept when it is read back.
void mark_variable_rate(AVStream& stream);

/// Every frame's start, if each has a delay of its own: in a GIF, an APNG, a marked video, or one
/// that stores a frame only now and then. Otherwise it is empty.
FrameStarts frame_starts(const std::filesystem::path& path, Rational fps);

/// Containers round times, most to a millisecond. A frame that this made late would be missed by a
/// render at its own rate, so it is due at that rate's time.
double due_seconds(double stored, Rational fps, const AVStream& stream);

}  // namespace retrofx::media
