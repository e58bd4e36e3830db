#pragma once

#include "base/image.h"

namespace retrofx::gl {

/// How pixels are stored. A packed texture is Rgba8 with a block of 2x2 pixels in each texel. It
/// can be drawn and read back, but not sampled.
enum class Packing { None, Blocks };

/// A texture and its framebuffer, with linear filtering and clamped edges. Row 0 is the top, so
/// nothing is ever flipped.
class Texture {
public:
    Texture(Size size, PixelFormat format, Packing packing = Packing::None);
    ~Texture();
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;

    Size size() const { return size_; }
    PixelFormat format() const { return format_; }
    Packing packing() const { return packing_; }

    /// The pixels along a texel's side, and the size in texels.
    int texel_px() const { return packing_ == Packing::Blocks ? 2 : 1; }
    Size texels() const { return texels_in(size_); }

    /// The image must have this texture's format, and lie within it.
    void upload(const Image& image, Offset corner = {});

    /// `other` must have this texture's size and format.
    void copy_from(const Texture& other);

    void clear();

    /// Reads the pixels back. It waits for drawing to finish. `corner` must be a texel's corner.
    Image read(PixelFormat format) const { return read(format, {}, size_); }
    Image read(PixelFormat format, Offset corner, Size size) const;

    /// While a pixel pack buffer is bound, `pixels` is an offset into it.
    void read_into(void* pixels, PixelFormat format, Offset corner, Size size) const;

    void bind_for_sampling(int unit) const;
    void bind_for_drawing();

    /// Generates the mipmaps, unless they are up to date.
    void make_mipmaps();

private:
    Size texels_in(Size pixels) const {
        return {(pixels.width + texel_px() - 1) / texel_px(),
                (pixels.height + texel_px() - 1) / texel_px()};
    }
    void read_blocks(Offset corner, Image& image) const;

    Size size_;
    PixelFormat format_;
    Packing packing_;
    unsigned texture_ = 0;
    unsigned framebuffer_ = 0;
    bool has_mipmaps_ = false;
};

}  // namespace retrofx::gl
