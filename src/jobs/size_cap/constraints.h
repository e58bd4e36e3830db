#pragma once

#include <algorithm>

#include "base/time.h"
#include "jobs/render/decimation.h"
#include "jobs/size_cap/limits.h"
#include "media/write/formats.h"
#include "preset/source_timing.h"

namespace retrofx::jobs::size_cap {

/// One combination of settings that the search may try.
struct Candidate {
    Size size;
    int stride = 1;  ///< Keeps about one frame in this many.
    double quality = media::kDefaultQuality;
    std::optional<int> audio_kbps;  ///< Unset for the codec's default.

    bool has_frames_of(const Candidate& other) const {
        return size == other.size && stride == other.stride;
    }

    bool operator==(const Candidate&) const = default;
};

/// How much of the clip a trial renders to measure its size.
enum class Extent { Sample, Whole };

/// The settings requested for one output, and the limits that it must meet.
struct Constraints {
    const media::Format* format = nullptr;  ///< Must have a codec model.
    Limits limits;
    Candidate asked;
    Decimation asked_decimation;  ///< What `asked.stride` stands for.
    Size grid;
    Rational fps;
    FrameRange frames;
    double hold = 0;  ///< Extra seconds on the last frame.
    bool loops = false;
    preset::SourceTiming source_timing;
    bool length_is_fixed = false;  ///< Set by --duration, which overrides --trim.

    /// Whether the user set the size or the rate, which is then reduced only as a last resort.
    bool size_is_fixed = false;
    bool rate_is_fixed = false;
    /// If false, a smaller frame size may spend spare bytes on a higher quality than was requested.
    bool quality_is_fixed = false;

    const media::CodecModel& codec_model() const { return format->codec_model.value(); }

    /// The step between kept frames: the value nearest to the stride that divides the clip evenly.
    /// That keeps the duration exact, and avoids a stutter where a loop restarts. A video that
    /// plays once uses the stride itself, to keep a standard frame rate, and holds its last frame a
    /// little longer.
    Decimation decimation_at(int stride) const {
        if (stride == asked.stride) return asked_decimation;
        if (format->is_video() && !loops) return {{stride}};
        const FrameIndex kept = std::max<FrameIndex>((frames.count() + stride / 2) / stride, 1);
        return {reduced({frames.count(), kept})};
    }

    Rational fps_at(int stride) const { return decimation_at(stride).rate(fps); }

    /// The frames that a stride keeps, numbered at the reduced rate.
    FrameRange frames_at(int stride) const { return decimation_at(stride).kept(frames); }

    double seconds_at(int stride) const {
        return retrofx::seconds_at(frames_at(stride).count(), fps_at(stride)) + hold;
    }
};

}  // namespace retrofx::jobs::size_cap
