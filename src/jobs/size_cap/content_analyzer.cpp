#include "jobs/size_cap/content_analyzer.h"

#include <algorithm>

namespace retrofx::jobs::size_cap {

void ContentAnalyzer::write(const media::Frame& frame) {
    sink_.write(frame);
    if (content_.motion == Motion::Continuous && !content_.is_lossless) return;

    const ImagePtr& image = frame.yuv420 ? frame.yuv420 : frame.rgba;
    const bool changed =
        last_ && last_ != image && !std::ranges::equal(last_->bytes(), image->bytes());
    if (changed) {
        content_.motion =
            std::max(content_.motion, last_changed_ ? Motion::Continuous : Motion::Cuts);
    }
    if (content_.is_lossless && (changed || !last_)) content_.is_lossless = stores_exactly_(*image);
    last_ = image;
    last_changed_ = changed;
}

}  // namespace retrofx::jobs::size_cap
