#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/frame_times.h"
#include "media/write/formats.h"

namespace retrofx::jobs {

/// --at and --frames, as they were typed.
struct FrameChoice {
    std::optional<std::string> at;
    std::optional<std::string> frames;
};

/// The value of --frames, in a clip of `count` frames.
FrameRange read_range(const std::string& text, FrameIndex count,
                      std::vector<std::string>& warnings);

/// The frame that --at names.
FrameIndex read_moment(const std::string& text, FrameIndex count, const FrameTimes& times);

/// The frames that each output gets, out of `count`.
std::vector<FrameRange> choose_frames(const FrameChoice& choice,
                                      const std::vector<media::Output>& outputs, FrameIndex count,
                                      const FrameTimes& times, std::vector<std::string>& warnings);

}  // namespace retrofx::jobs
