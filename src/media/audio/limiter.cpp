#include "media/audio/limiter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace retrofx::media {
namespace {

/// Where a peak that does not fit is brought down to. The margin is for lossy codecs' overshoot.
constexpr double kCeiling = 0.98;

}  // namespace

StereoSample Limiter::process(StereoSample input) {
    if (const double peak = std::max(std::abs(input.left), std::abs(input.right)); peak > 1) {
        const auto needs = static_cast<Reduction>(std::ceil(kSilent * (1 - kCeiling / peak)));
        while (!peaks_.empty() && peaks_.back().needs <= needs) peaks_.pop_back();
        peaks_.push_back({time_, needs});
    }
    if (!peaks_.empty() && time_ - peaks_.front().time > kLookAhead + kHold) peaks_.pop_front();
    reduction_ =
        std::max(reduction_ - kSilent / kRelease, peaks_.empty() ? 0 : peaks_.front().needs);

    // A moving average turns each step into a ramp, which ends as its peak comes out.
    const Pending oldest = std::exchange(pending_[time_++ % kLookAhead], {input, reduction_});
    pending_sum_ += reduction_ - oldest.reduction;
    const double gain = 1 - static_cast<double>(pending_sum_) / (kSilent * kLookAhead);
    return {static_cast<float>(gain * oldest.sample.left),
            static_cast<float>(gain * oldest.sample.right)};
}

}  // namespace retrofx::media
