#include "effects/ops/audio_control.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "scene/frame_rate.h"

namespace retrofx::effects {
namespace {

/// The clock's frames, with those before frame 0 that a loop's end fades to.
FrameRange heard_frames(const Clock& clock) {
    return {clock.frames.begin == 0 ? -clock.lead : clock.frames.begin, clock.frames.end};
}

}  // namespace

media::Envelope envelope_of(const Signal& signal, const Clock& clock) {
    const FrameRange frames = heard_frames(clock);
    if (!signal.is_animated() || frames.empty()) return signal.number_at(frames.begin);
    Budget::spend(Cost::SummedFrames, frames.count());
    std::vector<media::Envelope::Point> points;
    for (FrameIndex frame = frames.begin; frame < frames.end; ++frame) {
        const double value = signal.number_at(frame);
        const std::size_t count = points.size();
        const bool is_level =
            count > 1 && points[count - 1].gain == value && points[count - 2].gain == value;
        if (is_level) points.pop_back();
        points.push_back({media::to_samples(seconds_at(frame, clock.fps)), value});
    }
    return media::Envelope(std::move(points));
}

param::Spec sound_volume_param(const std::string& sound) {
    return param::number("volume", {0, 0, 4},
                         "The volume of " + sound + ", as a factor. 0 is silent.");
}

media::Cue steady_cue(media::Sound sound, const Clock& clock, Seed seed) {
    // The sound starts before the picture and ends after it, so that no fade of its own is heard.
    constexpr double kMargin = 0.1;
    const FrameRange frames = heard_frames(clock);
    return {.sound = sound,
            .start = seconds_at(frames.begin, clock.fps) - kMargin,
            .length = seconds_at(frames.count(), clock.fps) + 2 * kMargin,
            .seed = seed,
            .period = clock.loop_seconds.value_or(0)};
}

double hertz_in_loop(double hertz, const Clock& clock) {
    const std::optional<double>& period = clock.loop_seconds;
    return period ? std::max(std::round(hertz * *period), 1.0) / *period : hertz;
}

media::Audio continued_in_loop(const media::Audio& audio, const Clock& clock, double margin) {
    if (!clock.loop_seconds || clock.turn || clock.lead > 0) return audio;
    // An included loop may be shown for longer than it lasts.
    if (clock.frames.end > frames_in(*clock.loop_seconds, clock.fps)) return audio;
    return media::wrapped(audio, *clock.loop_seconds, std::min(margin, *clock.loop_seconds));
}

}  // namespace retrofx::effects
