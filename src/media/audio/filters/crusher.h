#pragma once

#include "media/audio/graph.h"

namespace retrofx::media {

/// Samples and holds `input` at `hertz`, and rounds it to `bits`, with no filter on either side.
Audio crushed(const Audio& input, double hertz, const Envelope& bits);

}  // namespace retrofx::media
