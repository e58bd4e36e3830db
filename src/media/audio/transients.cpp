#include "media/audio/transients.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/error.h"

namespace retrofx::media {
namespace {

constexpr SampleIndex kBlock = kSampleRate / 1000;
constexpr SampleIndex kBlocksPerSide = 15;

/// The minimum energy ratio of a transient: 6 dB.
constexpr double kMinRatio = 4;

/// Added to each sample's energy, so that changes below about -70 dB do not count.
constexpr double kFloor = 1e-7;

/// The energy of `samples[1]` after pre-emphasis, since attacks stand out from sustained notes in
/// the treble.
double energy_at(std::span<const StereoSample> samples) {
    constexpr double kEmphasis = 0.9;
    const double left = samples[1].left - kEmphasis * samples[0].left;
    const double right = samples[1].right - kEmphasis * samples[0].right;
    return left * left + right * right + kFloor;
}

/// Returns the likeliest change point of the variance near `rough`, by Akaike's criterion (AIC).
SampleIndex locate_step(SampleBuffer& input, SampleIndex rough, bool is_attack) {
    constexpr SampleIndex kCount = 16 * kBlock;
    const SampleIndex first = rough - kCount / 2;
    const auto samples = input.at(first - 1, kCount + 1);
    std::vector<double> sums{0};
    for (SampleIndex i = 0; i < kCount; ++i) {
        sums.push_back(sums.back() + energy_at(samples.subspan(i)));
    }

    // Without this floor, the faint pre-echo of a lossy codec would count as the step.
    const double floor = sums.back() / kCount;
    SampleIndex best = rough;
    double min_cost = std::numeric_limits<double>::infinity();
    for (SampleIndex i = kBlock; i <= kCount - kBlock; ++i) {
        const auto count_before = static_cast<double>(i);
        const auto count_after = static_cast<double>(kCount - i);
        const double before = floor + sums[i] / count_before;
        const double after = floor + (sums.back() - sums[i]) / count_after;
        const double cost = count_before * std::log(before) + count_after * std::log(after);
        if ((after > before) != is_attack || cost >= min_cost) continue;
        min_cost = cost;
        best = first + i;
    }
    return best;
}

}  // namespace

SampleBuffer::SampleBuffer(Source source) : source_(std::move(source)), samples_(kPadding) {}

std::span<const StereoSample> SampleBuffer::at(SampleIndex first, SampleIndex count) {
    expect(first >= first_, "samples that were not discarded");
    if (const SampleIndex held = std::ssize(samples_); first + count > first_ + held) {
        samples_.resize(first + count - first_);
        source_(std::span(samples_).subspan(held));
    }
    return std::span(samples_).subspan(first - first_, count);
}

void SampleBuffer::discard_before(SampleIndex time) {
    // Erasing only when half can be discarded keeps the amortised cost per sample constant.
    const SampleIndex count = std::min<SampleIndex>(time - first_, std::ssize(samples_));
    if (2 * count < std::ssize(samples_)) return;
    samples_.erase(samples_.begin(), samples_.begin() + count);
    first_ += count;
}

void TransientDetector::find(SampleBuffer& input, SampleIndex until,
                             std::deque<SampleIndex>& found) {
    const SampleIndex horizon = until + kBlocksPerSide * kBlock;
    while (examined_ < horizon || (best_ && best_->time < horizon)) {
        examine_next_block(input);
        if (!best_ || examined_ - best_->time < min_spacing_) continue;
        found.push_back(locate_step(input, best_->time, best_->is_attack));
        best_.reset();
    }
}

void TransientDetector::examine_next_block(SampleBuffer& input) {
    while (std::ssize(energies_) < 2 * kBlocksPerSide) {
        const SampleIndex first = examined_ + (std::ssize(energies_) - kBlocksPerSide) * kBlock;
        const auto samples = input.at(first - 1, kBlock + 1);
        double& energy = energies_.emplace_back();
        for (SampleIndex i = 0; i < kBlock; ++i) energy += energy_at(samples.subspan(i));
    }
    // Nearer blocks weigh more, so that the difference peaks at a click and not before it.
    double before = 0;
    double after = 0;
    for (SampleIndex i = 0; i < kBlocksPerSide; ++i) {
        before += static_cast<double>(i + 1) * energies_[i];
        after += static_cast<double>(i + 1) * energies_[2 * kBlocksPerSide - 1 - i];
    }
    const Candidate here{examined_, after > before, std::abs(after - before)};
    const bool is_sudden = std::max(after, before) >= kMinRatio * std::min(after, before);
    const auto rank = [](const Candidate& each) {
        return std::pair(each.is_attack, each.strength);
    };
    if (is_sudden && (!best_ || rank(here) > rank(*best_))) best_ = here;
    energies_.pop_front();
    examined_ += kBlock;
}

}  // namespace retrofx::media
