#include "gl/download.h"

#include <epoxy/gl.h>

#include "gl/context.h"

namespace retrofx::gl {

Download::Download(const Texture& texture, PixelFormat format)
    : size_(texture.size()), format_(format) {
    glGenBuffers(1, &buffer_);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_);
    glBufferData(GL_PIXEL_PACK_BUFFER, size_.area() * static_cast<int>(bytes_per_pixel(format)),
                 nullptr, GL_STREAM_READ);
    texture.read_into(nullptr, format, {}, size_);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glFlush();
}

Download::~Download() {
    if (buffer_ != 0) glDeleteBuffers(1, &buffer_);
}

const ImagePtr& Download::image() {
    if (image_) return image_;
    const auto image = std::make_shared<Image>(size_, format_);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_);
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, std::ssize(image->bytes()), image->bytes().data());
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    check_errors("drawing a frame");
    return image_ = image;
}

}  // namespace retrofx::gl
