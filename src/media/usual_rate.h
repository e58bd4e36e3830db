#pragma once

#include <vector>

#include "base/time.h"
#include "media/demuxer.h"

namespace retrofx::media {

/// The rate that a picture track was meant to have. Throws InputError if it is past the limit.
Rational usual_rate(const Demuxer& demuxer, AVStream& stream);

/// The same from the seconds that frames last, which may be rounded, and some of them held.
Rational rate_of_frames(std::vector<double> lengths);

}  // namespace retrofx::media
