#include "gl/texture.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include <epoxy/gl.h>

#include "base/error.h"
#include "base/vectorised.h"
#include "gl/context.h"

namespace retrofx::gl {
namespace {

struct Layout {
    GLint internal;
    GLenum channels;
    GLenum type;
};

Layout layout_of(PixelFormat format) {
    // For formats that are never transferred, only the numeric class (float, int, uint) must match.
    const auto real = [](GLint internal) { return Layout{internal, GL_RGBA, GL_FLOAT}; };
    const auto uints = [](GLint internal) {
        return Layout{internal, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    };
    const auto ints = [](GLint internal) { return Layout{internal, GL_RGBA_INTEGER, GL_INT}; };
    using enum PixelFormat;
    switch (format) {
        case Gray8: return {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
        case Rgba8: return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
        case Rgba16: return {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT};
        case RgbaHalf: return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
        case Srgb8: return real(GL_SRGB8_ALPHA8);
        case Rgb10A2: return real(GL_RGB10_A2);
        case Rg8: return real(GL_RG8);
        case GrayHalf: return real(GL_R16F);
        case RgHalf: return real(GL_RG16F);
        case GrayFloat: return real(GL_R32F);
        case RgFloat: return real(GL_RG32F);
        case Rgb10A2Uint: return uints(GL_RGB10_A2UI);
        case Gray8Uint: return uints(GL_R8UI);
        case Rg8Uint: return uints(GL_RG8UI);
        case Rgba8Uint: return uints(GL_RGBA8UI);
        case Gray8Int: return ints(GL_R8I);
        case Rg8Int: return ints(GL_RG8I);
        case Rgba8Int: return ints(GL_RGBA8I);
        case Gray16Uint: return uints(GL_R16UI);
        case Rg16Uint: return uints(GL_RG16UI);
        case Rgba16Uint: return uints(GL_RGBA16UI);
        case Gray16Int: return ints(GL_R16I);
        case Rg16Int: return ints(GL_RG16I);
        case Rgba16Int: return ints(GL_RGBA16I);
        case Gray32Uint: return uints(GL_R32UI);
        case Rg32Uint: return uints(GL_RG32UI);
        case Rgba32Uint: return uints(GL_RGBA32UI);
        case Gray32Int: return ints(GL_R32I);
        case Rg32Int: return ints(GL_RG32I);
        case Rgba32Int: return ints(GL_RGBA32I);
        case RgbaFloat: break;
    }
    return real(GL_RGBA32F);
}

/// Copies the first two pixels of every four.
RETROFX_VECTORISED
void unpack_row(const std::uint32_t* __restrict blocks, std::size_t width,
                std::uint32_t* __restrict row) {
    for (std::size_t i = 0; i < width / 2; ++i) {
        row[2 * i] = blocks[4 * i];
        row[2 * i + 1] = blocks[4 * i + 1];
    }
    if (width % 2 != 0) row[width - 1] = blocks[2 * (width - 1)];
}

}  // namespace

Texture::Texture(Size size, PixelFormat format, Packing packing)
    : size_(size), format_(format), packing_(packing) {
    const Layout layout = layout_of(packing == Packing::Blocks ? PixelFormat::Rgba32Uint : format);
    glGenTextures(1, &texture_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, layout.internal, texels().width, texels().height, 0,
                 layout.channels, layout.type, nullptr);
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

void Texture::upload(const Image& image, Offset corner) {
    const auto [width, height] = image.size();
    expect(corner.x + width <= size_.width && corner.y + height <= size_.height &&
               image.format() == format_,
           "an upload fits its texture");
    const Layout layout = layout_of(format_);
    has_mipmaps_ = false;
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, width, height, layout.channels,
                    layout.type, image.bytes().data());
}

void Texture::copy_from(const Texture& other) {
    has_mipmaps_ = false;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, other.framebuffer_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, size_.width, size_.height);
}

void Texture::clear() {
    bind_for_drawing();
    switch (layout_of(format_).type) {
        case GL_INT: return glClearBufferiv(GL_COLOR, 0, std::array<GLint, 4>{}.data());
        case GL_UNSIGNED_INT: return glClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>{}.data());
        default: return glClear(GL_COLOR_BUFFER_BIT);
    }
}

Image Texture::read(PixelFormat format, Offset corner, Size size) const {
    Image image(size, format);
    if (packing_ == Packing::Blocks) {
        read_blocks(corner, image);
    } else {
        read_into(image.bytes().data(), format, corner, size);
    }
    check_errors("drawing a frame");
    return image;
}

void Texture::read_blocks(Offset corner, Image& image) const {
    expect(image.format() == PixelFormat::Rgba8, "packed pixels are read as they are");
    // A few rows at a time stay in the cache.
    constexpr int kRowsPerRead = 8;
    const Size size = image.size();
    const Size blocks = texels_in(size);
    const std::size_t row_words = std::size_t{4} * blocks.width;
    const auto words = std::make_unique_for_overwrite<std::uint32_t[]>(row_words * kRowsPerRead);
    for (int top = 0; top < blocks.height; top += kRowsPerRead) {
        const int rows = std::min(kRowsPerRead, blocks.height - top);
        read_into(words.get(), PixelFormat::Rgba32Uint, {corner.x / 2, corner.y / 2 + top},
                  {blocks.width, rows});
        for (int y = 2 * top; y < std::min(2 * (top + rows), size.height); ++y) {
            const std::uint32_t* row = &words[(y / 2 - top) * row_words + (y % 2 == 0 ? 0 : 2)];
            unpack_row(row, size.width, image.row<std::uint32_t>(y));
        }
    }
}

void Texture::read_into(void* pixels, PixelFormat format, Offset corner, Size size) const {
    const Layout layout = layout_of(format);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glReadPixels(corner.x, corner.y, size.width, size.height, layout.channels, layout.type, pixels);
}

void Texture::bind_for_sampling(int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture_);
}

void Texture::bind_for_drawing() {
    has_mipmaps_ = false;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, texels().width, texels().height);
}

void Texture::make_mipmaps() {
    if (std::exchange(has_mipmaps_, true)) return;
    glBindTexture(GL_TEXTURE_2D, texture_);
    glGenerateMipmap(GL_TEXTURE_2D);
}

}  // namespace retrofx::gl
