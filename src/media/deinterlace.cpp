#include "media/deinterlace.h"

#include <fmt/core.h>

#include "base/error.h"
#include "media/filter_graph.h"

namespace retrofx::media {

bool is_interlaced(const AVFrame& frame) {
    if (frame.width < 3 || frame.height < 3) return false;  // Too small for the filter.
#ifdef AV_FRAME_FLAG_INTERLACED
    return (frame.flags & AV_FRAME_FLAG_INTERLACED) != 0;
#else
    return frame.interlaced_frame != 0;
#endif
}

AvFrame deinterlaced(const AVFrame* previous, const AVFrame& frame, const AVFrame* next) {
    // A new graph for each frame remembers nothing, so seeking cannot change the result.
    FilterGraph graph(
        fmt::format("buffer=video_size={}x{}:pix_fmt={}:time_base=1/1,yadif,buffersink",
                    frame.width, frame.height, frame.format));
    for (const AVFrame* each : {previous, &frame, next}) {
        const bool fits = each != nullptr && each->width == frame.width &&
                          each->height == frame.height && each->format == frame.format;
        graph.push(fits ? each : &frame);
    }
    graph.pull();  // What it made of `previous`.
    AvFrame whole = graph.pull();
    expect(whole != nullptr, "a deinterlaced frame");
    whole->colorspace = frame.colorspace;
    whole->color_range = frame.color_range;
    return whole;
}

}  // namespace retrofx::media
