#pragma once

#include "gl/texture.h"

namespace retrofx::gl {

/// A texture's pixels on their way to the CPU. The texture may be drawn on again meanwhile.
class Download {
public:
    /// Queues the copy into a buffer, and returns without waiting for the device.
    Download(const Texture& texture, PixelFormat format);

    /// One that has already arrived.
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
