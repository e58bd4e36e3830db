#include "media/filter_graph.h"

#include <span>

#include "base/error.h"

extern "C" {
#include <libavfilter/avfilter.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
}

namespace retrofx::media {
namespace {

void check_filter(int status) {
    if (status < 0) throw WorkError("a filter of FFmpeg failed: " + av_message(status));
}

}  // namespace

void FilterGraph::FreeGraph::operator()(AVFilterGraph* graph) const {
    avfilter_graph_free(&graph);
}

FilterGraph::FilterGraph(const std::string& filters) : graph_(allocated(avfilter_graph_alloc())) {
    graph_->nb_threads = 1;
    check_filter(
        avfilter_graph_parse_ptr(graph_.get(), filters.c_str(), nullptr, nullptr, nullptr));
    check_filter(avfilter_graph_config(graph_.get(), nullptr));
    for (AVFilterContext* filter : std::span(graph_->filters, graph_->nb_filters)) {
        if (filter->nb_inputs == 0) source_ = filter;
        if (filter->nb_outputs == 0) sink_ = filter;
    }
}

void FilterGraph::push(const AVFrame* frame) {
    check_filter(av_buffersrc_write_frame(source_, frame));
}

AvFrame FilterGraph::pull() {
    AvFrame frame = make_frame();
    const int status = av_buffersink_get_frame(sink_, frame.get());
    if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) return nullptr;
    check_filter(status);
    return frame;
}

}  // namespace retrofx::media
