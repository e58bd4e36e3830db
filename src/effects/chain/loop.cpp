#include "effects/chain/loop.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/core.h>

#include "base/limits.h"
#include "graph/retime.h"
#include "media/audio/graph.h"
#include "media/audio/limiter.h"
#include "scene/picture.h"

namespace retrofx::effects {
namespace {

using graph::ImageId;

constexpr double kDefaultFadeSeconds = 0.5;
constexpr FrameRange kAlways = FrameRange::all();

/// Cross-fades the clip's end into a copy delayed by one loop, which shows the frames before frame
/// 0. The copy has the same noise and the same phase, so the fade weakens neither.
ImageId faded(const graph::Graph& from, ImageId picture, graph::Graph& to, const Clock& clock) {
    const auto copy = [&](FrameIndex delay) {
        const auto frames_inside = [delay](FrameRange range) {
            const FrameIndex begin = range.begin <= 0 ? kAlways.begin : range.begin + delay;
            return std::vector{FrameRange{begin, range.end + delay}};
        };
        graph::Retiming retiming{.frames_inside = frames_inside};
        if (delay != 0) retiming.original = [delay](FrameIndex frame) { return frame - delay; };
        return copy_retimed(from, picture, to, retiming);
    };
    const FrameIndex first = clock.frames.end - clock.lead;
    const auto share = [first, steps = static_cast<double>(clock.lead + 1)](FrameIndex frame) {
        const double x = std::clamp(static_cast<double>(frame - first + 1) / steps, 0.0, 1.0);
        return x * x * (3 - 2 * x);
    };
    const ImageId undelayed = copy(0);
    const ImageId fading =
        cross_fade(to, undelayed, copy(clock.frames.end), graph::Signal::animated(share));
    return to.add_switch({first, kAlways.end}, fading, undelayed);
}

/// The clock already reverses animated values, so only the switches' frame ranges are mirrored.
ImageId bounced(const graph::Graph& from, ImageId picture, graph::Graph& to, FrameIndex turn) {
    const auto frames_inside = [turn](FrameRange range) {
        const FrameRange out = overlap(range, {0, turn + 1});
        const FrameRange back{2 * turn + 1 - out.end, 2 * turn + 1 - out.begin};
        return out.contains(turn) ? std::vector{hull(out, back)} : std::vector{out, back};
    };
    return copy_retimed(from, picture, to, {.frames_inside = frames_inside});
}

}  // namespace

param::Spec Loop::spec() {
    const param::Table timed{param::number("fade", {.min = 0.001, .max = limits::kSeconds},
                                           "The cross-fade's length, in seconds. With `\"fade\"`, "
                                           "the default is 0.5, or a quarter of a shorter clip.")
                                 .constant()
                                 .required()};
    return param::one_of(
               "loop",
               {param::flag("", false, ""), param::choice("", {"fade", "bounce", "auto"}, ""),
                param::object("", timed, "")},
               "Makes the last frame lead into the first. `true` rounds built-in rates "
               "to whole cycles. `\"fade\"` also cross-fades the end into the start, and "
               "`\"bounce\"` also plays the clip back to its start. `\"auto\"` trims footage to a "
               "seamless loop, and fades if it has none.")
        .defaults_to("false");
}

Loop::Loop(const param::Setting& setting) : setting_(setting) {
    if (setting.kind == param::Kind::Flag) mode_ = setting.flag() ? Mode::Cycles : Mode::Off;
    if (setting.kind == param::Kind::Choice && setting.text() == "bounce") mode_ = Mode::Bounce;
}

double Loop::fit_fade(FrameIndex count, Rational fps, bool is_cut_from_it) {
    const param::Setting* written =
        setting_.kind == param::Kind::Object ? &setting_["fade"] : nullptr;
    const double seconds = written != nullptr
                               ? written->number()
                               : std::min(kDefaultFadeSeconds, seconds_at(count, fps) / 4);
    const FrameIndex max = is_cut_from_it ? count / 2 : count;
    fade_frames_ = std::max<FrameIndex>(std::llround(seconds * fps.value()), 1);
    if (written != nullptr && fade_frames_ > max) {
        written->fail(fmt::format("a clip of {:.6g} s allows a fade of at most {:.6g} s",
                                  seconds_at(count, fps), seconds_at(max, fps)));
    }
    fade_frames_ = std::min(fade_frames_, max);
    return seconds_at(fade_frames_, fps);
}

Clock Loop::looped(Clock clock) const {
    // The first and last frames are not repeated.
    if (mode_ == Mode::Bounce && clock.frames.end > 1) {
        clock.turn = clock.frames.end - 1;
        clock.frames.end = 2 * *clock.turn;
        if (clock.frames.end > limits::kFrames) {
            setting_.fail(
                fmt::format("{} frames, forwards and in reverse, are more than the limit of {}",
                            clock.frames.end, limits::kFrames));
        }
    }
    clock.lead = fade_frames_;
    if (is_on()) clock.loop_seconds = seconds_at(clock.frames.end, clock.fps);
    return clock;
}

ImageId close_picture(const graph::Graph& from, ImageId picture, graph::Graph& to,
                      const Clock& clock) {
    if (clock.turn) return bounced(from, picture, to, *clock.turn);
    return clock.lead == 0 && &from == &to ? picture : faded(from, picture, to, clock);
}

media::Audio close_audio(const media::Audio& sources, const media::Audio& music,
                         const Clock& clock) {
    const double period = seconds_at(clock.frames.end, clock.fps);
    media::Audio audio = media::mixed({sources, music});
    if (clock.turn) {
        const double turn = seconds_at(*clock.turn, clock.fps);
        const media::Audio out = gated(sources, 0, turn);
        audio = media::mixed({out, reversed(out, turn), music});
    } else if (clock.lead > 0) {
        const double lead = seconds_at(clock.lead, clock.fps);
        audio = cross_faded(audio, delayed(gated(audio, -lead, 0), period),
                            media::Envelope::fade_in(period - lead, period));
    }
    audio = gated(audio, 0, period);
    if (!clock.turn && clock.lead == 0) return audio;

    // Add audio from the previous and next loops, so that the limiter's gain does not jump at the
    // seam.
    constexpr double kLimiterSeconds =
        static_cast<double>(media::Limiter::kMemory) / media::kSampleRate;
    return wrapped(audio, period, kLimiterSeconds);
}

}  // namespace retrofx::effects
