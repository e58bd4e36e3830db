#pragma once

#include "base/image.h"

namespace retrofx::gl {

/// A texture and its framebuffer, with linear filtering and clamped edges. Row 0 is the top, so
/// nothing is ever flipped.
class Texture {
public:
    Texture(Size size, PixelFormat format);
    ~Texture();
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;

    Size size() const { return size_; }
    PixelFormat format() const { return format_; }

    /// The image must have this texture's size and format.
    void upload(const Image& image);

    /// `other` must have this texture's size and format.
    void copy_from(const Texture& other);

    void clear();

    /// Reads the pixels back. It waits for drawing to finish.
    Image read(PixelFormat format) const { return read(format, {}, size_); }
    Image read(PixelFormat format, Offset corner, Size size) const;

    /// While a pixel pack buffer is bound, `pixels` is an offset into it.
    void read_into(void* pixels, PixelFormat format, Offset corner, Size size) const;

    /// The OpenGL internal format, such as GL_RGBA8.
    unsigned internal_format() const;

    void bind_for_sampling(int unit) const;
    void bind_for_drawing();

    /// Generates the mipmaps, unless they are up to date.
    void make_mipmaps();

private:
    Size size_;
    PixelFormat format_;
    unsigned texture_ = 0;
    unsigned framebuffer_ = 0;
    bool has_mipmaps_ = false;
};

}  // namespace retrofx::gl
