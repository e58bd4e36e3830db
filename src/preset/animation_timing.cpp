#include "preset/animation_timing.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <utility>

#include "base/frame_times.h"
#include "base/limits.h"
#include "scene/frame_rate.h"

namespace retrofx::preset {
namespace {

using media::FrameStart;
using media::FrameStarts;
using scene::frames_in;
using scene::ShownFootage;

/// An animation frame shorter than this may be dropped.
constexpr double kMinKeptSeconds = 0.008;

/// The limit for a frame that `speed` or `trim` shortened: it is not worth exceeding 60 fps for.
constexpr double kMinShortenedSeconds = 0.016;

/// Changes of different animations that are closer than this may share a frame.
constexpr double kMinApartSeconds = 0.0195;

/// No output format has a time base finer than one millisecond.
constexpr double kMinFrameSeconds = 0.001;

/// Appends the reversed half of a ping-pong loop. Each frame keeps its duration, and the first and
/// last frames are not repeated.
std::vector<Timestamp> bounced(const FrameTimes& times, FrameIndex turn) {
    const double mirror = times.start_seconds(turn + 1) + times.start_seconds(turn);
    std::vector<Timestamp> all = times.timestamps();
    for (const auto& [frame, seconds] : times.timestamps()) {
        if (frame > 1 && frame < turn) all.push_back({2 * turn + 1 - frame, mirror - seconds});
    }
    std::ranges::sort(all, {}, &Timestamp::frame);
    if (turn > 1) all.push_back({2 * turn, mirror - times.start_seconds(1)});
    return all;
}

}  // namespace

AnimationTiming::AnimationTiming(const std::vector<ShownFootage>& footage, Rational fps,
                                 FrameIndex frame_count, double seconds)
    : fps_(fps), frame_count_(frame_count), seconds_(seconds) {
    for (const ShownFootage& each : footage) {
        const bool runs_to_end = each.frames.end >= frame_count;
        const double end = std::min({each.end, seconds, runs_to_end ? seconds : each.chain_end});
        if (end <= each.start) continue;
        if (each.starts) {
            animations_.push_back(animation_of(each, end));
        } else {
            videos_.push_back({each.start, end});
        }
    }
}

AnimationTiming::Animation AnimationTiming::animation_of(const ShownFootage& footage, double end) {
    const auto in_render = [&](double seconds) { return footage.origin + seconds / footage.speed; };
    const FrameStarts& starts = *footage.starts;
    FrameStarts changes{{footage.start, footage.start}};
    const auto first = std::ranges::partition_point(starts, [&](const FrameStart& each) {
        return in_render(each.due) <= footage.start + kTimeSlack;
    });
    auto each = first;
    for (; each != starts.end() && in_render(each->seconds) < end - kTimeSlack; ++each) {
        changes.push_back({in_render(each->seconds), in_render(each->due)});
    }
    changes.push_back({end, end});
    return {
        .changes = std::move(changes),
        .is_sped_up = footage.speed > 1,
        .starts_midway = first != starts.begin() &&
                         in_render(std::prev(first)->seconds) < footage.start - kTimeSlack,
        .ends_early = each != starts.end() || end < footage.end - kTimeSlack,
    };
}

int AnimationTiming::rate_multiple() const {
    for (int multiple = 1;; ++multiple) {
        const Rational fps{fps_.num * multiple, fps_.den};
        // Two frames in the shortest kept delay are always enough.
        const bool is_highest = fps.value() * kMinKeptSeconds >= 2 ||
                                (frame_count_ + 1) * (multiple + 1) > limits::kFrames;
        if (is_highest || (shows_every_frame(fps) && keeps_changes_apart(fps))) return multiple;
    }
}

bool AnimationTiming::shows_every_frame(Rational fps) const {
    const FrameIndex count = std::max<FrameIndex>(frames_in(seconds_, fps), 1);
    for (const Animation& animation : animations_) {
        const FrameStarts& changes = animation.changes;
        for (std::size_t i = 1; i < changes.size(); ++i) {
            const bool is_shortened = animation.is_sped_up || (i == 1 && animation.starts_midway) ||
                                      (i + 1 == changes.size() && animation.ends_early);
            const double length = changes[i].seconds - changes[i - 1].seconds;
            if (length < (is_shortened ? kMinShortenedSeconds : kMinKeptSeconds)) continue;
            const FrameIndex first = first_frame_from(changes[i - 1].due, fps);
            if (first >= std::min(first_frame_from(changes[i].due, fps), count)) return false;
        }
    }
    return true;
}

/// An output frame has one timestamp, so all the changes that fall in it must be close in time.
bool AnimationTiming::keeps_changes_apart(Rational fps) const {
    if (animations_.size() < 2 || fps.value() * kMinApartSeconds >= 1) return true;
    std::map<FrameIndex, Span> changed;
    for (const Animation& animation : animations_) {
        const FrameStarts& changes = animation.changes;
        for (auto each = changes.begin(); each != std::prev(changes.end()); ++each) {
            const double seconds = each->seconds;
            Span& span =
                changed.try_emplace(first_frame_from(each->due, fps), Span{seconds, seconds})
                    .first->second;
            span = {std::min(span.start, seconds), std::max(span.end, seconds)};
        }
    }
    return std::ranges::all_of(changed, [&](const auto& entry) {
        const Span& span = entry.second;
        const auto is_under_video = [&](const Span& video) {
            return span.start >= video.start && span.end < video.end;
        };
        return span.end - span.start < kMinApartSeconds ||
               std::ranges::any_of(videos_, is_under_video);
    });
}

std::vector<Timestamp> AnimationTiming::one_way_timestamps() const {
    std::map<FrameIndex, double> times;
    // An animation holds its last frame after its end, so within one output frame a real change
    // takes priority over an end.
    for (const Animation& animation : animations_) {
        const FrameStarts& changes = animation.changes;
        for (auto each = changes.begin(); each != std::prev(changes.end()); ++each) {
            double& seconds = times[first_frame_from(each->due, fps_)];
            seconds = std::max(seconds, each->seconds);
        }
    }
    for (const Animation& animation : animations_) {
        const FrameStarts& changes = animation.changes;
        times.try_emplace(first_frame_from(changes.back().due, fps_), changes.back().seconds);
    }
    times[0] = 0;
    times[frame_count_] = seconds_;

    for (const Span& video : videos_) {
        const FrameIndex first = first_frame_from(video.start, fps_);
        const FrameIndex end = first_frame_from(video.end, fps_);
        const FrameIndex last = end >= frame_count_ ? frame_count_ : end - 1;
        times.try_emplace(first, seconds_at(first, fps_));
        if (last <= first) continue;
        times.try_emplace(first + 1);
        times.try_emplace(last);
        for (auto each = times.upper_bound(first); each != times.end() && each->first <= last;
             ++each) {
            each->second = seconds_at(each->first, fps_);
        }
    }

    const auto is_far_enough = [](const Timestamp& before, const Timestamp& after) {
        return after.seconds - before.seconds + kTimeSlack >=
               kMinFrameSeconds * static_cast<double>(after.frame - before.frame);
    };
    std::vector<Timestamp> all{{0, 0}};
    const Timestamp end{frame_count_, times[frame_count_]};
    if (!is_far_enough(all.front(), end)) return {};
    for (const auto& [frame, seconds] : times) {
        const Timestamp each{frame, seconds};
        const bool is_inside = frame > 0 && frame < frame_count_;
        if (is_inside && is_far_enough(all.back(), each) && is_far_enough(each, end))
            all.push_back(each);
    }
    all.push_back(end);
    return all;
}

std::vector<Timestamp> AnimationTiming::timestamps(std::optional<FrameIndex> turn) const {
    if (animations_.empty()) return {};
    std::vector<Timestamp> all = one_way_timestamps();
    return turn && !all.empty() ? bounced({fps_, std::move(all)}, *turn) : all;
}

}  // namespace retrofx::preset
