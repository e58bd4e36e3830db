#pragma once

#include "base/time.h"
#include "jobs/fit/coder.h"
#include "jobs/fit/limits.h"

namespace retrofx::jobs::fit {

/// One way to write an output.
struct Choice {
    Size size;
    /// Keeps every frame whose number is a multiple of this. Motion stays even, and the frames
    /// are the ones that the whole rate has, even where a preset counts in frames.
    int stride = 1;
    double quality = media::kDefaultQuality;
    std::optional<int> sound_kbps;  ///< Nothing for the codec's own.

    bool operator==(const Choice&) const = default;
};

/// How much of the clip is rendered, to learn its bytes.
enum class Extent { Sample, Whole };

/// What was asked of one output, as plain data.
struct Brief {
    Coder coder{};
    Limits limits;
    Choice asked;
    Size grid;
    Rational fps;
    FrameRange frames;
    double hold = 0;  ///< Seconds that the file adds to its frames' own.
    bool loops = false;

    /// Named by the user, and so given up last.
    bool size_is_fixed = false;
    bool rate_is_fixed = false;
    /// Otherwise a smaller picture may spend spare bytes on a higher quality than was asked.
    bool quality_is_fixed = false;

    Rational fps_at(int stride) const { return reduced({fps.num, fps.den * stride}); }

    /// The frames that a stride keeps, numbered at its own rate.
    FrameRange frames_at(int stride) const {
        return {(frames.begin + stride - 1) / stride, (frames.end + stride - 1) / stride};
    }

    double seconds_at(int stride) const {
        return retrofx::seconds_at(frames_at(stride).count(), fps_at(stride)) + hold;
    }
};

}  // namespace retrofx::jobs::fit
