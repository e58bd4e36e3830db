#include "media/audio/limiter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace retrofx::media {

StereoSample Limiter::process(StereoSample input, double peak) {
    if (peak > threshold_) {
        const auto required = static_cast<Reduction>(std::ceil(kSilent * (1 - ceiling_ / peak)));
        while (!peaks_.empty() && peaks_.back().required <= required) peaks_.pop_back();
        peaks_.push_back({time_, required});
    }
    if (!peaks_.empty() && time_ - peaks_.front().time > kLookAhead + kHold) peaks_.pop_front();
    reduction_ =
        std::max(reduction_ - kSilent / kRelease, peaks_.empty() ? 0 : peaks_.front().required);

    // A moving average turns each gain step into a ramp that ends as the peak is output.
    const Pending oldest = std::exchange(pending_[time_++ % kLookAhead], {input, reduction_});
    pending_sum_ += reduction_ - oldest.reduction;
    const double gain = 1 - static_cast<double>(pending_sum_) / (kSilent * kLookAhead);
    return {static_cast<float>(gain * oldest.sample.left),
            static_cast<float>(gain * oldest.sample.right)};
}

}  // namespace retrofx::media
