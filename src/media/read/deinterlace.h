#pragma once

#include "media/av/libav.h"

namespace retrofx::media {

bool is_interlaced(const AVFrame& frame);

/// In order of time, whichever of them is the top one.
enum class Field { First, Second };

/// One field of `frame` as a whole picture. Its neighbours, which may be null, fill in what stands
/// still.
AvFrame deinterlaced(const AVFrame* previous, const AVFrame& frame, const AVFrame* next,
                     Field field);

}  // namespace retrofx::media
