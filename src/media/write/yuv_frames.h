#pragma once

#include <memory>

#include "base/error.h"
#include "media/color/yuv.h"
#include "media/write/sink.h"

namespace retrofx::media {

/// Supplies frames as YUV 4:2:0. It converts only those that are new and not already converted.
class YuvFrames {
public:
    explicit YuvFrames(Size image) : layout_(yuv420_layout(image)) {}

    /// The size of the luma plane.
    Size padded_size() const { return {layout_.width, layout_.height / 3 * 2}; }

    const ImagePtr& planes_of(const Frame& frame) {
        if (frame.yuv420) {
            planes_ = frame.yuv420;
        } else if (frame.rgba != converted_.lock()) {
            planes_ = std::make_shared<const Image>(to_yuv420(*frame.rgba));
        }
        converted_ = frame.rgba;
        expect(planes_ && planes_->size() == layout_, "a frame of the output's size");
        return planes_;
    }

private:
    Size layout_;
    std::weak_ptr<const Image> converted_;
    ImagePtr planes_;
};

}  // namespace retrofx::media
