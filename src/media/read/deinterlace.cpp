#include "media/read/deinterlace.h"

#include <utility>

#include <fmt/core.h>

#include "base/error.h"
#include "media/av/filter_graph.h"

namespace retrofx::media {
namespace {

bool is_top_field_first(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_INTERLACED
    return (frame.flags & AV_FRAME_FLAG_TOP_FIELD_FIRST) != 0;
#else
    return frame.top_field_first != 0;
#endif
}

/// A reference frame for yadif, marked progressive so that the filter passes it through.
AvFrame as_neighbour(const AVFrame* neighbour, const AVFrame& frame) {
    const bool fits = neighbour != nullptr && neighbour->width == frame.width &&
                      neighbour->height == frame.height && neighbour->format == frame.format;
    AvFrame copy(allocated(av_frame_clone(fits ? neighbour : &frame)));
    copy->repeat_pict = 0;
#ifdef AV_FRAME_FLAG_INTERLACED
    copy->flags &= ~AV_FRAME_FLAG_INTERLACED;
#else
    copy->interlaced_frame = 0;
#endif
    return copy;
}

}  // namespace

bool is_interlaced(const AVFrame& frame) {
    if (frame.width < 3 || frame.height < 3) return false;  // Too small for the filter.
#ifdef AV_FRAME_FLAG_INTERLACED
    return (frame.flags & AV_FRAME_FLAG_INTERLACED) != 0;
#else
    return frame.interlaced_frame != 0;
#endif
}

AvFrame deinterlaced(const AVFrame* previous, const AVFrame& frame, const AVFrame* next,
                     Field field) {
    // yadif is symmetric in time, so the second field is the first of the clip played backwards.
    if (field == Field::Second) std::swap(previous, next);
    const bool is_top = is_top_field_first(frame) == (field == Field::First);
    // A new graph for each field has no state, so seeking cannot change the result.
    FilterGraph graph(
        fmt::format("buffer=video_size={}x{}:pix_fmt={}:time_base=1/"
                    "1,yadif=parity={}:deint=interlaced,buffersink",
                    frame.width, frame.height, frame.format, is_top ? "tff" : "bff"));
    graph.push(as_neighbour(previous, frame).get());
    graph.push(&frame);
    graph.push(as_neighbour(next, frame).get());
    graph.pull();  // Discards the output for `previous`.
    AvFrame whole = graph.pull();
    expect(whole != nullptr, "a deinterlaced frame");
    whole->colorspace = frame.colorspace;
    whole->color_range = frame.color_range;
    return whole;
}

}  // namespace retrofx::media
