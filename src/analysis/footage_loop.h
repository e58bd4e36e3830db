#pragma once

#include <optional>
#include <string>

#include "analysis/clip.h"

namespace retrofx::analysis {

struct LoopFinding {
    /// In the file's seconds. The frame at `until` is not part of the loop.
    struct Span {
        double from = 0;
        double until = 0;
    };

    std::optional<Span> loop;
    std::optional<double> searched_seconds;  ///< Set if only the clip's start was searched.

    /// Names that start for a message, as in " in the first 15 s", or is empty.
    std::string scope() const;
};

/// Finds the best seamless loop in a bounded number of frames, from the clip's start to `until`.
LoopFinding find_loop(const Clip& clip, double until);

}  // namespace retrofx::analysis
