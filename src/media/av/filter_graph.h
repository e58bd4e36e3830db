#pragma once

#include <memory>
#include <string>

#include "media/av/libav.h"

struct AVFilterContext;
struct AVFilterGraph;

namespace retrofx::media {

/// A chain of libavfilter filters, run on the calling thread. Failures are WorkErrors.
class FilterGraph {
public:
    /// `filters` is in the ffmpeg program's syntax, from a buffer to a buffer sink.
    explicit FilterGraph(const std::string& filters);

    /// Sends a frame. Null marks the end of the input.
    void push(const AVFrame* frame);

    /// Returns null when more input is needed, or at the end of the output.
    AvFrame pull();

private:
    struct FreeGraph {
        void operator()(AVFilterGraph* graph) const;
    };

    std::unique_ptr<AVFilterGraph, FreeGraph> graph_;
    AVFilterContext* source_ = nullptr;
    AVFilterContext* sink_ = nullptr;
};

}  // namespace retrofx::media
