#include "media/audio/filters/av_filters.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/error.h"
#include "base/strings.h"
#include "media/audio/graph.h"
#include "media/av/filter_graph.h"

namespace retrofx::media {
namespace {

/// The time for which a filter may ring after its input ends.
constexpr SampleIndex kFilterTail = kSampleRate / 20;

class AvFilters final : public AudioFilter {
public:
    explicit AvFilters(const std::string& filters)
        : graph_(fmt::format("abuffer=sample_rate={}:sample_fmt=flt:channel_layout=stereo,{},"
                             "aformat=sample_fmts=flt:channel_layouts=stereo,abuffersink",
                             kSampleRate, filters)) {}

    void process(SampleIndex first, std::span<StereoSample> samples) override {
        const AvFrame frame = make_frame();
        frame->format = AV_SAMPLE_FMT_FLT;
        frame->sample_rate = kSampleRate;
        frame->nb_samples = static_cast<int>(samples.size());
        frame->pts = first;
        av_channel_layout_default(&frame->ch_layout, 2);
        if (av_frame_get_buffer(frame.get(), 0) < 0) throw std::bad_alloc();
        // In silence a filter decays to denormal numbers, which are slow. An inaudible tone stops
        // it.
        std::ranges::transform(samples, samples_of(*frame),
                               [time = first](StereoSample sample) mutable {
                                   const float tone = (time++ & 16) == 0 ? 1e-18F : -1e-18F;
                                   return sample + StereoSample{tone, tone};
                               });
        graph_.push(frame.get());

        while (!samples.empty()) {
            const AvFrame done = graph_.pull();
            expect(done && done->nb_samples <= std::ssize(samples),
                   "audio filters with no latency");
            std::copy_n(samples_of(*done), done->nb_samples, samples.begin());
            samples = samples.subspan(done->nb_samples);
        }
    }

private:
    static StereoSample* samples_of(const AVFrame& frame) {
        return reinterpret_cast<StereoSample*>(frame.data[0]);
    }

    FilterGraph graph_;
};

}  // namespace

Audio av_filtered(const Audio& input, const std::vector<std::string>& filters) {
    if (!input) return nullptr;
    return filtered(input, {input->extent.begin, input->extent.end + kFilterTail},
                    FilterFactory::of<AvFilters>(0, join(filters, ",")));
}

}  // namespace retrofx::media
