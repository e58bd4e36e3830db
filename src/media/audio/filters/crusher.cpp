#include "media/audio/filters/crusher.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace retrofx::media {
namespace {

class Crusher final : public AudioFilter {
public:
    Crusher(double hertz, Envelope bits) : hertz_(hertz), bits_(std::move(bits)) {}

    void process(SampleIndex first, std::span<StereoSample> samples) override {
        for (SampleIndex time = first; StereoSample & sample : samples) {
            const double tick = std::floor(hertz_ * seconds_in(time) + 1e-6);
            if (std::exchange(tick_, tick) != tick) {
                // Zero is one of the levels, so that silence stays silent.
                const auto steps = static_cast<float>(std::exp2(bits_.at(time) - 1));
                held_ = StereoSample{std::round(steps * sample.left),
                                     std::round(steps * sample.right)} *
                        (1 / steps);
            }
            sample = held_;
            ++time;
        }
    }

private:
    double hertz_;
    Envelope bits_;
    std::optional<double> tick_;
    StereoSample held_;
};

}  // namespace

Audio crushed(const Audio& input, double hertz, const Envelope& bits) {
    if (!input) return nullptr;
    return filtered(input, input->extent, FilterFactory::of<Crusher>(0, hertz, bits));
}

}  // namespace retrofx::media
