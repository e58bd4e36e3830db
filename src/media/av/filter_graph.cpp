#include "media/av/filter_graph.h"

#include <span>

#include "base/error.h"
#include "media/av/lazy_library.h"

extern "C" {
#include <libavfilter/avfilter.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
}

namespace retrofx::media {
namespace {

/// libavfilter's functions, loaded at first use. Few renders need them, and linking the library's
/// forty dependencies would add half to every command's startup time.
struct Avfilter {
    static constexpr const char* kFile = "libavfilter.so." AV_STRINGIFY(LIBAVFILTER_VERSION_MAJOR);
    RETROFX_LOADED(avfilter_graph_alloc);
    RETROFX_LOADED(avfilter_graph_free);
    RETROFX_LOADED(avfilter_graph_parse_ptr);
    RETROFX_LOADED(avfilter_graph_config);
    RETROFX_LOADED(av_buffersrc_write_frame);
    RETROFX_LOADED(av_buffersink_get_frame);
};

const Avfilter& library() {
    static const Avfilter functions;
    return functions;
}

void check_filter(int status) {
    if (status < 0) throw WorkError("a filter of FFmpeg failed: " + av_message(status));
}

}  // namespace

void FilterGraph::FreeGraph::operator()(AVFilterGraph* graph) const {
    library().avfilter_graph_free(&graph);
}

FilterGraph::FilterGraph(const std::string& filters)
    : graph_(allocated(library().avfilter_graph_alloc())) {
    graph_->nb_threads = 1;
    check_filter(library().avfilter_graph_parse_ptr(graph_.get(), filters.c_str(), nullptr, nullptr,
                                                    nullptr));
    check_filter(library().avfilter_graph_config(graph_.get(), nullptr));
    for (AVFilterContext* filter : std::span(graph_->filters, graph_->nb_filters)) {
        if (filter->nb_inputs == 0) source_ = filter;
        if (filter->nb_outputs == 0) sink_ = filter;
    }
}

void FilterGraph::push(const AVFrame* frame) {
    check_filter(library().av_buffersrc_write_frame(source_, frame));
}

AvFrame FilterGraph::pull() {
    AvFrame frame = make_frame();
    const int status = library().av_buffersink_get_frame(sink_, frame.get());
    if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) return nullptr;
    check_filter(status);
    return frame;
}

}  // namespace retrofx::media
