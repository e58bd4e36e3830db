#pragma once

#include <deque>
#include <span>
#include <vector>

#include "media/audio/transients.h"
#include "media/time_map.h"

namespace retrofx::media {

/// Changes a stream's speed and keeps its pitch, by waveform-similarity overlap-add (WSOLA).
///
/// Plain WSOLA, such as libavfilter's atempo, repeats an attack in every grain that reaches it, so
/// in slow motion it is first heard far too early. Here each transient is played once, at its time.
class TimeStretcher {
public:
    TimeStretcher(SampleBuffer::Source source, TimeMap speed);

    /// Fills `out` with the next samples.
    void read(std::span<StereoSample> out);

private:
    SampleIndex to_input(SampleIndex output) const;
    SampleIndex to_output(SampleIndex input) const;
    void render_hop();
    SampleIndex place_next_grain();
    SampleIndex best_match(SampleIndex ideal, SampleIndex lowest, SampleIndex highest);

    TimeMap speed_;
    SampleBuffer input_;
    TransientDetector detector_;
    std::deque<SampleIndex> transients_;  ///< Input positions of unplayed transients.
    SampleIndex played_transient_ = 0;    ///< Initially the stream's start.

    // The centre of the last grain.
    SampleIndex output_centre_ = 0;
    SampleIndex input_centre_ = 0;

    std::vector<StereoSample> hop_;  ///< The output samples before that centre.
    std::span<const StereoSample> unread_;
};

}  // namespace retrofx::media
