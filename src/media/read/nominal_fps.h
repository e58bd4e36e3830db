#pragma once

#include <vector>

#include "base/time.h"
#include "media/av/demuxer.h"

namespace retrofx::media {

/// The rate that a picture track was meant to have. Throws InputError if it is past the limit.
Rational nominal_fps(const Demuxer& demuxer, AVStream& stream);

/// The same from all of an animation's delays, in seconds. They may be rounded, or uneven.
Rational rate_of_delays(std::vector<double> delays);

}  // namespace retrofx::media
