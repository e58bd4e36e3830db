#pragma once

#include <vector>

#include "base/time.h"
#include "media/av/demuxer.h"

namespace retrofx::media {

/// The intended frame rate of a video stream. Throws InputError if it exceeds the limit.
Rational nominal_fps(const Demuxer& demuxer, AVStream& stream);

/// The nominal rate of an animation, from all its delays in seconds. They may be rounded or uneven.
Rational rate_of_delays(std::vector<double> delays);

}  // namespace retrofx::media
