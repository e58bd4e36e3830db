#pragma once

#include "gl/texture.h"

namespace retrofx::gl {

/// An asynchronous texture readback. The texture may be redrawn while it is pending.
class Download {
public:
    /// Queues a copy into a pixel buffer object, without waiting for the device.
    Download(const Texture& texture, PixelFormat format);

    /// Wraps an image that has already been read back.
    explicit Download(ImagePtr image) : image_(std::move(image)) {}

    ~Download();
    Download(const Download&) = delete;
    Download& operator=(const Download&) = delete;

    /// Waits for the copy.
    const ImagePtr& image();

private:
    Size size_;
    PixelFormat format_ = PixelFormat::Rgba8;
    unsigned buffer_ = 0;
    ImagePtr image_;
};

}  // namespace retrofx::gl
