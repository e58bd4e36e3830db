#include "param/keyframes.h"

#include <algorithm>
#include <memory>
#include <optional>

#include <fmt/core.h>

#include "base/time.h"

namespace retrofx::param {
namespace {

class Track {
public:
    explicit Track(std::vector<Key> keys) : keys_(std::move(keys)) {}

    /// Evaluates the keyframe times, and caches them for the clip's duration and seed.
    void settle_times(const Moment& moment) {
        const Moment clip{.duration = moment.duration, .seed = moment.seed, .ruler = moment.ruler};
        if (settled_for_ == clip) return;
        times_.clear();
        for (const Key& key : keys_) {
            const double time = key.time.at(clip)[0];
            if (!times_.empty() && time < times_.back()) {
                key.location.fail(fmt::format(
                    "keys must be in order of time, but {:g} follows {:g}", time, times_.back()));
            }
            times_.push_back(time);
        }
        settled_for_ = clip;
    }

    Vec4 at(const Moment& moment) {
        settle_times(moment);
        const auto next = static_cast<std::size_t>(
            std::upper_bound(times_.begin(), times_.end(), moment.seconds + kTimeSlack) -
            times_.begin());
        if (next == 0) return keys_.front().value.at(moment);
        if (next == keys_.size()) return keys_.back().value.at(moment);

        const double progress =
            (moment.seconds - times_[next - 1]) / (times_[next] - times_[next - 1]);
        const double share = keys_[next].easing(std::max(progress, 0.0));
        Vec4 value = keys_[next - 1].value.at(moment);
        const Vec4 target = keys_[next].value.at(moment);
        for (std::size_t i = 0; i < value.size(); ++i) value[i] += share * (target[i] - value[i]);
        return value;
    }

private:
    std::vector<Key> keys_;
    std::vector<double> times_;
    std::optional<Moment> settled_for_;
};

}  // namespace

Animated through_keys(std::vector<Key> keys) {
    if (keys.size() == 1) return keys.front().value;
    bool times_are_known = true;
    Measures measures = Measures::Nothing;
    for (const Key& key : keys) {
        times_are_known &= key.time.is_known();
        measures = std::max({measures, key.time.measures(), key.value.measures()});
    }
    auto track = std::make_shared<Track>(std::move(keys));
    if (times_are_known) track->settle_times({});
    return {Depends::OnTime, [track](const Moment& moment) { return track->at(moment); }, measures};
}

}  // namespace retrofx::param
