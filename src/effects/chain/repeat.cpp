#include "effects/chain/repeat.h"

#include <algorithm>
#include <memory>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "base/budget.h"
#include "graph/retime.h"
#include "media/audio/graph.h"

namespace retrofx::effects {
namespace {

/// Each repetition adds its own cuts and audio to the scene, so their number is limited.
constexpr FrameIndex kMaxRepeats = 1000;

/// The reversed half of `footage`, in a bounce that turns at frame `turn`.
ShownFootage mirrored(const ShownFootage& footage, FrameIndex turn, Rational fps) {
    const double mirror = seconds_at(2 * turn + 1, fps);
    ShownFootage back{.start = std::max(mirror - footage.end, seconds_at(turn + 1, fps)),
                      .end = mirror - footage.start};
    if (!footage.starts) return back;
    media::FrameStarts starts;
    for (const media::FrameStart& each : *footage.starts | std::views::reverse) {
        const FrameIndex frame = first_frame_from(footage.origin + each.due / footage.speed, fps);
        if (frame < 1 || frame > turn) continue;
        starts.push_back({mirror - footage.origin - each.seconds / footage.speed,
                          mirror - seconds_at(frame, fps)});
    }
    back.starts = std::make_shared<const media::FrameStarts>(std::move(starts));
    return back;
}

}  // namespace

Repeat::Repeat(ClosedLoop loop, const Clock& viewer, const param::Setting& setting)
    : loop_(std::move(loop)),
      viewer_(viewer),
      first_(first_frame_from(viewer.start, viewer.fps)),
      playing_(
          overlap(viewer.frames, {first_, 1 + std::min(viewer.hold.value_or(viewer.frames.end),
                                                       viewer.turn.value_or(viewer.frames.end))})) {
    const FrameIndex period = loop_.clock.frames.end;
    if (playing_.count() > kMaxRepeats * period) {
        setting.fail(fmt::format("this loop of {:.6g} s would play more than the limit of {} times",
                                 seconds(period), kMaxRepeats));
    }
    for (FrameIndex start = playing_.begin - (playing_.begin - first_) % period;
         start < playing_.end; start += period) {
        repeat_starts_.push_back(start);
    }
}

graph::ImageId Repeat::draw(Scene& scene) const {
    const Clock& own = loop_.clock;
    const double forward_seconds = seconds(own.turn ? *own.turn + 1 : own.frames.end);
    Budget::spend(Cost::Settings, repeat_starts_.size() * (1 + loop_.footage.size()));
    for (ShownFootage footage : loop_.footage) {
        footage.end = std::min({footage.end, footage.chain_end, forward_seconds});
        for (const FrameIndex start : repeat_starts_) place(footage, start, scene);
        if (!own.turn) continue;
        const ShownFootage back = mirrored(footage, *own.turn, own.fps);
        for (const FrameIndex start : repeat_starts_) place(back, start, scene);
    }

    const auto own_frame = [viewer = viewer_, first = first_,
                            period = own.frames.end](FrameIndex frame) {
        return std::max<FrameIndex>(viewer.story_frame(frame) - first, 0) % period;
    };
    const auto frames_inside = [&](FrameRange range) {
        Budget::spend(Cost::Settings, repeat_starts_.size());
        range = overlap(range, own.frames);
        std::vector<FrameRange> ranges;
        if (range.empty()) return ranges;
        for (const FrameIndex start : repeat_starts_) {
            FrameRange shown = overlap({start + range.begin, start + range.end}, playing_);
            if (shown.contains(playing_.end - 1)) shown.end = viewer_.frames.end;
            ranges.push_back(shown);
        }
        return ranges;
    };
    return copy_retimed(scene.graph, loop_.picture, scene.graph, {own_frame, frames_inside});
}

media::Audio Repeat::audio() const {
    const media::Audio period = media::gated(loop_.audio, 0, seconds(loop_.clock.frames.end));
    std::vector<media::Audio> repeats;
    repeats.reserve(repeat_starts_.size());
    for (const FrameIndex start : repeat_starts_)
        repeats.push_back(media::delayed(period, seconds(start)));
    return media::gated(media::mixed(std::move(repeats)), seconds(playing_.begin),
                        seconds(playing_.end));
}

void Repeat::place(ShownFootage footage, FrameIndex repeat_start, Scene& scene) const {
    const double delay = seconds(repeat_start);
    footage.frames = overlap({repeat_start, repeat_start + loop_.clock.frames.end}, playing_);
    footage.start = std::max(footage.start + delay, seconds(footage.frames.begin));
    footage.end = footage.chain_end = std::min(footage.end + delay, seconds(footage.frames.end));
    footage.origin += delay;
    scene.footage.push_back(std::move(footage));
}

}  // namespace retrofx::effects
