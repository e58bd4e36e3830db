#pragma once

#include <optional>
#include <string>
#include <vector>

#include "media/sink.h"

namespace retrofx::jobs {

/// --at and --frames, as they were typed.
struct FrameChoice {
    std::optional<std::string> at;
    std::optional<std::string> frames;
};

/// The frames that each output gets, out of `count`.
std::vector<FrameRange> choose_frames(const FrameChoice& choice,
                                      const std::vector<media::Output>& outputs, FrameIndex count,
                                      Rational fps, std::vector<std::string>& warnings);

}  // namespace retrofx::jobs
