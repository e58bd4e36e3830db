#pragma once

#include "base/image.h"

namespace retrofx::gl {

/// An image on the device, filtered linearly and clamped at its edges. Row 0 is the top, so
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

    /// The other must have this texture's size and format.
    void copy_from(const Texture& other);

    void clear();

    /// Waits for drawing to end.
    Image read(PixelFormat format) const { return read(format, {}, size_); }
    Image read(PixelFormat format, Offset corner, Size size) const;

    /// `pixels` is an offset instead while a buffer is bound for packing.
    void read_into(void* pixels, PixelFormat format, Offset corner, Size size) const;

    /// OpenGL's name for its format.
    unsigned internal_format() const;

    void bind_for_sampling(int unit) const;
    void bind_for_drawing();

    /// Works out its smaller copies, unless they are up to date.
    void make_mipmaps();

private:
    Size size_;
    PixelFormat format_;
    unsigned texture_ = 0;
    unsigned framebuffer_ = 0;
    bool has_mipmaps_ = false;
};

}  // namespace retrofx::gl
