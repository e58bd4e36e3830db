#pragma once

#include <functional>
#include <memory>
#include <span>

#include "media/audio/samples.h"

namespace retrofx::media {

/// Processes a stream in place. Blocks are consecutive, and the result must not depend on their
/// sizes. A filter runs on an output's thread, so its settings are plain data, such as Envelopes.
class AudioFilter {
public:
    virtual ~AudioFilter() = default;

    /// `samples` arrive as the input from `first` plus the latency, and leave as the output from
    /// `first`.
    virtual void process(SampleIndex first, std::span<StereoSample> samples) = 0;
};

/// How to make a filter. Every reader of the audio gets its own.
struct FilterFactory {
    std::function<std::unique_ptr<AudioFilter>()> open;
    SampleIndex latency = 0;

    template <typename Filter, typename... Arguments>
    static FilterFactory of(SampleIndex latency, const Arguments&... arguments) {
        return {[=] { return std::make_unique<Filter>(arguments...); }, latency};
    }
};

}  // namespace retrofx::media
