#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "media/audio/samples.h"

namespace retrofx::media {

/// Random access to a window of a stream, which is read as far as it is asked for.
class SampleBuffer {
public:
    /// Fills its argument with the stream's next samples, and with silence after its end.
    using Source = std::function<void(std::span<StereoSample>)>;

    /// How far before sample 0 it may be read. It is silent there.
    static constexpr SampleIndex kPadding = kSampleRate / 10;

    explicit SampleBuffer(Source source);

    /// Valid until the next call.
    std::span<const StereoSample> at(SampleIndex first, SampleIndex count);
    void discard_before(SampleIndex time);

private:
    Source source_;
    SampleIndex first_ = -kPadding;
    std::vector<StereoSample> samples_;
};

/// Finds the samples at which a stream's level changes suddenly: attacks and abrupt ends.
class TransientDetector {
public:
    /// Of two that are less than about `min_spacing` apart, an attack is kept, else the stronger.
    explicit TransientDetector(SampleIndex min_spacing) : min_spacing_(min_spacing) {}

    /// Appends, in order, those not yet found up to at least `until`. It reads `input` from
    /// `min_spacing` and 50 ms before the last `until`.
    void find(SampleBuffer& input, SampleIndex until, std::deque<SampleIndex>& found);

private:
    struct Candidate {
        SampleIndex time = 0;
        bool is_attack = false;
        double strength = 0;
    };

    void examine_next_block(SampleBuffer& input);

    SampleIndex min_spacing_;
    SampleIndex examined_ = 0;       ///< The next boundary between blocks to look at.
    std::deque<double> energies_;    ///< Of the blocks on both sides of it.
    std::optional<Candidate> best_;  ///< The best so far, until a better one can no longer follow.
};

}  // namespace retrofx::media
