#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/frame_view.h"
#include "base/image.h"
#include "base/time.h"

namespace retrofx::analysis {

/// The trimmed and cropped part of an input. It never depends on which frames a render picks.
struct Clip {
    /// Returns the whole frame that is shown at a time of the file. Rising times are fastest.
    using Reader = std::function<ImagePtr(double seconds)>;
    using ViewReader = std::function<ImagePtr(double seconds, const FrameView&)>;

    Rect area;
    double from = 0;              ///< In the file's seconds.
    double until = 0;             ///< Equal to `from` for a still.
    std::optional<Rational> fps;  ///< Absent for a still.
    std::function<Reader()> open;
    /// Opens a reader that converts only the pixels of a view. It may be empty.
    std::function<ViewReader()> open_views;

    /// Maps times to those of the key frames at or before them. It is empty if all frames are.
    std::function<std::vector<double>(std::vector<double>)> key_frames_before;
};

}  // namespace retrofx::analysis
