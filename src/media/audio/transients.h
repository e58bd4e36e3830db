#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "media/audio/samples.h"

namespace retrofx::media {

/// A sliding window with random access to a stream, which is read on demand.
class SampleBuffer {
public:
    /// Fills its argument with the stream's next samples, and with silence after its end.
    using Source = std::function<void(std::span<StereoSample>)>;

    /// The number of silent samples that may be read before sample 0.
    static constexpr SampleIndex kPadding = kSampleRate / 10;

    explicit SampleBuffer(Source source);

    /// The result is valid until the next call.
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
    /// When two transients are closer than about `min_spacing`, it keeps an attack over an end, and
    /// otherwise the stronger one.
    explicit TransientDetector(SampleIndex min_spacing) : min_spacing_(min_spacing) {}

    /// Appends new transients in order, up to at least `until`. `input` must still hold the samples
    /// from `min_spacing` plus 50 ms before the previous call's `until`.
    void find(SampleBuffer& input, SampleIndex until, std::deque<SampleIndex>& found);

private:
    struct Candidate {
        SampleIndex time = 0;
        bool is_attack = false;
        double strength = 0;
    };

    void examine_next_block(SampleBuffer& input);

    SampleIndex min_spacing_;
    SampleIndex examined_ = 0;       ///< The next block boundary to examine.
    std::deque<double> energies_;    ///< Block energies on both sides of `examined_`.
    std::optional<Candidate> best_;  ///< Held until no better candidate can follow.
};

}  // namespace retrofx::media
