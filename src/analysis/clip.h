#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/image.h"
#include "base/time.h"

namespace retrofx::analysis {

/// The trimmed and cropped part of an input. It never depends on which frames a render picks.
struct Clip {
    /// Returns the whole frame that is shown at a time of the file. Rising times are fastest.
    using Reader = std::function<ImagePtr(double seconds)>;

    Rect area;
    double from = 0;              ///< In the file's seconds.
    double until = 0;             ///< Equal to `from` for a still.
    std::optional<Rational> fps;  ///< Absent for a still.
    std::function<Reader()> open;
    /// Opens a faster reader, whose frames have their sides divided by `step`. It may be empty.
    std::function<Reader(int step)> open_previews;

    /// Maps times to those of the key frames at or before them. It is empty if all frames are.
    std::function<std::vector<double>(std::vector<double>)> key_frames_before;
};

}  // namespace retrofx::analysis
