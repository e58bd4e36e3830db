#pragma once

#include <string>

#include "base/geometry.h"

namespace retrofx::media {

/// A Theora 4:2:0 frame that changes nothing. libtheora codes one as an empty packet, which libav
/// drops, and a clip would then lose the time for which it stands still.
std::string theora_repeat_packet(Size size);

}  // namespace retrofx::media
