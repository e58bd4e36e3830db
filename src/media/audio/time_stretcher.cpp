#include "media/audio/time_stretcher.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/vectorised.h"

namespace retrofx::media {
namespace {

/// The hop between grains in the output, which is also half a grain's length.
constexpr SampleIndex kHop = kSampleRate / 100;

/// How far a grain may shift to match the previous one: half a cycle at 50 Hz.
constexpr SampleIndex kSearch = kSampleRate / 100;

/// The search range for a grain that holds a transient. It bounds the transient's timing error.
constexpr SampleIndex kTransientSearch = kSampleRate * 3 / 2000;

/// The minimum spacing of transients. Each one's grains span three hops, in both input and output.
SampleIndex transient_spacing(double speed) {
    return std::llround(4 * kHop * std::max(speed, 1.0));
}

constexpr SampleIndex kMaxLags = 2 * kSearch + 1;

struct Correlation {
    std::array<float, kMaxLags> products{};
    std::array<float, kMaxLags> energies{};  ///< The energy of `candidate` at each lag.
};

/// Cross-correlates `wanted` with `candidate` at each lag. Every fifth sample is accurate enough.
RETROFX_VECTORISED Correlation correlate(std::span<const StereoSample> wanted,
                                         std::span<const StereoSample> candidate) {
    std::array<float, kMaxLags + kHop> left{};
    std::array<float, kMaxLags + kHop> right{};
    std::array<float, kMaxLags + kHop> energy{};
    for (std::size_t i = 0; i < candidate.size(); ++i) {
        left[i] = candidate[i].left;
        right[i] = candidate[i].right;
        energy[i] = left[i] * left[i] + right[i] * right[i];
    }
    Correlation result{};  // Clang 22 emits no implicit constructor for a cloned function.
    const std::size_t lags = candidate.size() - wanted.size();
    for (std::size_t i = 0; i < wanted.size(); i += 5) {
        const StereoSample sample = wanted[i];
        for (std::size_t lag = 0; lag < lags; ++lag) {
            result.products[lag] += sample.left * left[i + lag] + sample.right * right[i + lag];
            result.energies[lag] += energy[i + lag];
        }
    }
    return result;
}

}  // namespace

TimeStretcher::TimeStretcher(SampleBuffer::Source source, TimeMap speed)
    : speed_(std::move(speed)),
      input_(std::move(source)),
      detector_(transient_spacing(speed_.max_speed())) {
    expect(speed_.max_speed() > 0, "audio that plays forwards");
}

void TimeStretcher::read(std::span<StereoSample> out) {
    for (StereoSample& sample : out) {
        if (unread_.empty()) render_hop();
        sample = unread_.front();
        unread_ = unread_.subspan(1);
    }
}

SampleIndex TimeStretcher::to_input(SampleIndex output) const {
    return to_samples(speed_.source_seconds(seconds_in(output)));
}

SampleIndex TimeStretcher::to_output(SampleIndex input) const {
    return to_samples(speed_.played_seconds(seconds_in(input)));
}

void TimeStretcher::render_hop() {
    const auto fading = input_.at(input_centre_, kHop);
    hop_.assign(fading.begin(), fading.end());
    output_centre_ += kHop;
    input_centre_ = place_next_grain();
    const auto rising = input_.at(input_centre_ - kHop, kHop);
    for (SampleIndex i = 0; i < kHop; ++i) {
        const float x = static_cast<float>(i) / kHop;
        const float share = x * x * (3 - 2 * x);
        hop_[i].left += share * (rising[i].left - hop_[i].left);
        hop_[i].right += share * (rising[i].right - hop_[i].right);
    }
    unread_ = hop_;
    input_.discard_before(std::min(input_centre_, to_input(output_centre_ - 2 * kHop)) -
                          SampleBuffer::kPadding);
}

/// Returns the grain's centre in the input.
SampleIndex TimeStretcher::place_next_grain() {
    const SampleIndex reach = kHop + kTransientSearch;
    detector_.find(input_, to_input(output_centre_ + reach) + 3 * kHop + 2 * kSearch, transients_);

    // The first grain that overlaps a transient's output time is aligned to play it on time.
    if (!transients_.empty() && to_output(transients_.front()) <= output_centre_ + reach) {
        played_transient_ = transients_.front();
        transients_.pop_front();
        const SampleIndex aligned =
            played_transient_ + output_centre_ - to_output(played_transient_);
        return best_match(aligned, aligned - kTransientSearch, aligned + kTransientSearch);
    }

    // Grains stay contiguous until the transient has passed. No other grain may overlap one.
    SampleIndex lowest = played_transient_ + 2 * kHop;
    if (input_centre_ + kHop < lowest) return input_centre_ + kHop;
    const SampleIndex ideal = to_input(output_centre_);
    SampleIndex highest = std::max(ideal + kSearch, lowest + 2 * kSearch);
    if (!transients_.empty()) highest = std::min(highest, transients_.front() - kHop);
    lowest = std::min(std::max(lowest, highest - 2 * kSearch), highest);
    return best_match(std::clamp(ideal, lowest, highest), lowest, highest);
}

/// Returns the centre of the grain whose first half best matches the last grain's second half.
SampleIndex TimeStretcher::best_match(SampleIndex ideal, SampleIndex lowest, SampleIndex highest) {
    const SampleIndex contiguous = input_centre_ + kHop;
    if (contiguous >= lowest && contiguous <= highest) return contiguous;

    const SampleIndex count = highest - lowest + 1;
    const auto last_half = input_.at(input_centre_, kHop);
    const std::vector<StereoSample> wanted(last_half.begin(), last_half.end());
    const auto [products, energies] = correlate(wanted, input_.at(lowest - kHop, count + kHop));

    SampleIndex best = ideal;
    double best_score = 0;
    for (SampleIndex lag = 0; lag < count; ++lag) {
        // Among equally good matches, such as a tone's cycles, prefer the nearest to the ideal
        // time.
        constexpr double kCostOfSample = 0.02 / kSearch;
        const auto distance = static_cast<double>(std::abs(lowest + lag - ideal));
        const double score =
            products[lag] / std::sqrt(energies[lag] + 1e-12) * (1 - kCostOfSample * distance);
        if (score <= best_score) continue;
        best_score = score;
        best = lowest + lag;
    }
    return best;
}

}  // namespace retrofx::media
