#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/frame_times.h"
#include "json/value.h"
#include "media/write/formats.h"

namespace retrofx::jobs {

/// The value of --frames: frames `begin` to `end` - 1, or to the end of the clip.
struct FrameSelection {
    FrameIndex begin = 0;
    std::optional<FrameIndex> end;
};

/// The values of --at, in seconds, and --frames.
struct FrameChoice {
    std::optional<double> at;
    std::optional<FrameSelection> frames;
};

/// These parse the text of --frames and --at. They throw InputError at the value's location.
FrameSelection parse_frame_selection(const json::Value& value);
double parse_moment(const json::Value& value);

/// Clamps a selection to a clip of `count` frames. Throws InputError if it starts after the end.
FrameRange selected_frames(const FrameSelection& selection, FrameIndex count,
                           std::vector<std::string>& warnings);

/// The frame shown at `seconds`. Throws InputError if the clip has ended by then.
FrameIndex frame_at_moment(double seconds, FrameIndex count, const FrameTimes& times);

/// The frames that each output gets, out of `count`.
std::vector<FrameRange> choose_frames(const FrameChoice& choice,
                                      const std::vector<media::Output>& outputs, FrameIndex count,
                                      const FrameTimes& times, std::vector<std::string>& warnings);

}  // namespace retrofx::jobs
