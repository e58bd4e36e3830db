#pragma once

#include <algorithm>

#include "base/time.h"
#include "jobs/size_cap/codec_model.h"
#include "jobs/size_cap/limits.h"
#include "preset/source_timing.h"

namespace retrofx::jobs::size_cap {

/// One way to write an output.
struct Candidate {
    Size size;
    /// Keeps one frame in this many. Motion stays even, and the frames are the ones that the whole
    /// rate has, even where a preset counts in frames.
    int stride = 1;
    double quality = media::kDefaultQuality;
    std::optional<int> audio_kbps;  ///< Nothing for the codec's own.

    bool operator==(const Candidate&) const = default;
};

/// How much of the clip is rendered, to learn its bytes.
enum class Extent { Sample, Whole };

/// What was asked of one output, as plain data.
struct Constraints {
    CodecModel codec_model{};
    Limits limits;
    Candidate asked;
    Size grid;
    Rational fps;
    FrameRange frames;
    double hold = 0;  ///< Seconds that the file adds to its frames' own.
    bool loops = false;
    preset::SourceTiming source_timing;
    bool length_is_fixed = false;  ///< By --duration, which outranks --trim.

    /// Named by the user, and so given up last.
    bool size_is_fixed = false;
    bool rate_is_fixed = false;
    /// Otherwise a smaller picture may spend spare bytes on a higher quality than was asked.
    bool quality_is_fixed = false;

    /// The stride, or the nearest step that goes into the clip a whole number of times. That keeps
    /// the length exact, and a loop free of a stumble at its end. A video that plays once would
    /// rather have a usual rate, and holds its last frame a little longer.
    Rational step_at(int stride) const {
        if (codec_model.is_video && !loops) return {stride};
        const FrameIndex kept = std::max<FrameIndex>((frames.count() + stride / 2) / stride, 1);
        return reduced({frames.count(), kept});
    }

    Rational fps_at(int stride) const {
        const Rational step = step_at(stride);
        return reduced({fps.num * step.den, fps.den * step.num});
    }

    /// How many frames a stride keeps of those before `frame`.
    FrameIndex kept_before(FrameIndex frame, int stride) const {
        const Rational step = step_at(stride);
        return (frame * step.den + step.num - 1) / step.num;
    }

    /// The frames that a stride keeps, numbered at its own rate.
    FrameRange frames_at(int stride) const {
        return {kept_before(frames.begin, stride), kept_before(frames.end, stride)};
    }

    double seconds_at(int stride) const {
        return retrofx::seconds_at(frames_at(stride).count(), fps_at(stride)) + hold;
    }
};

}  // namespace retrofx::jobs::size_cap
