#pragma once

#include "media/av/libav.h"

namespace retrofx::media {

bool is_interlaced(const AVFrame& frame);

/// A field in temporal order, regardless of whether it is the top or the bottom one.
enum class Field { First, Second };

/// Builds a full frame from one field of `frame`. The neighbouring frames, which may be null,
/// supply the missing lines in static areas.
AvFrame deinterlaced(const AVFrame* previous, const AVFrame& frame, const AVFrame* next,
                     Field field);

}  // namespace retrofx::media
