#include "gl/texture.h"

#include <epoxy/gl.h>

#include "base/error.h"
#include "gl/context.h"

namespace retrofx::gl {
namespace {

struct Layout {
    GLint internal;
    GLenum channels;
    GLenum type;
};

Layout layout_of(PixelFormat format) {
    switch (format) {
        case PixelFormat::Gray8: return {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
        case PixelFormat::Rgba8: return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
        case PixelFormat::Rgba16: return {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT};
        case PixelFormat::RgbaHalf: return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
        case PixelFormat::RgbaFloat: break;
    }
    return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
}

}  // namespace

Texture::Texture(Size size, PixelFormat format) : size_(size), format_(format) {
    const Layout layout = layout_of(format);
    glGenTextures(1, &texture_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, layout.internal, size.width, size.height, 0, layout.channels,
                 layout.type, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

    glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    check_errors("making a texture of " + to_string(size));
}

Texture::~Texture() {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteTextures(1, &texture_);
}

void Texture::upload(const Image& image) {
    expect(image.size() == size_ && image.format() == format_, "an upload fits its texture");
    const Layout layout = layout_of(format_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, layout.channels, layout.type,
                    image.bytes().data());
}

void Texture::copy_from(const Texture& other) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, other.framebuffer_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, size_.width, size_.height);
}

void Texture::clear() {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glClear(GL_COLOR_BUFFER_BIT);
}

Image Texture::read(PixelFormat format) const {
    const Layout layout = layout_of(format);
    Image image(size_, format);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glReadPixels(0, 0, size_.width, size_.height, layout.channels, layout.type,
                 image.bytes().data());
    check_errors("drawing a frame");
    return image;
}

unsigned Texture::internal_format() const {
    return layout_of(format_).internal;
}

void Texture::bind_for_sampling(int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture_);
}

void Texture::bind_for_drawing() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size_.width, size_.height);
}

}  // namespace retrofx::gl
