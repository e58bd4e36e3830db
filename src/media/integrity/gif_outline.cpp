#include "media/integrity/gif_outline.h"

#include <string>

#include "io/bytes.h"

namespace retrofx::media {
namespace {

/// A buffered, forward-only byte reader.
class Cursor {
public:
    explicit Cursor(const InputFile& file) : file_(file) {}

    bool is_at_end() const { return at_ == file_.size(); }
    bool is_past_end() const { return at_ > file_.size(); }
    void skip(std::int64_t count) { at_ += count; }

    /// Returns the next byte, or 0 past the end.
    std::uint32_t next() {
        constexpr std::size_t kWindowBytes = 1 << 16;
        if (at_ >= window_start_ + std::ssize(window_)) {
            window_ = read_part(file_, at_, kWindowBytes);
            window_start_ = at_;
        }
        return number_at(window_, at_++ - window_start_, 1, Endian::Little);
    }

private:
    const InputFile& file_;
    std::int64_t at_ = 0;
    std::int64_t window_start_ = 0;
    std::string window_;
};

std::int64_t palette_bytes(std::uint32_t flags) {
    return (flags & 0x80U) != 0 ? std::int64_t{6} << (flags & 7U) : 0;
}

void skip_data_blocks(Cursor& cursor) {
    while (const std::uint32_t length = cursor.next()) cursor.skip(length);
}

/// Reads an extension block. Returns whether it sets a disposal method that removes the frame.
bool read_extension(Cursor& cursor) {
    constexpr std::uint32_t kControl = 0xf9, kDisposeBit = 8;
    const std::uint32_t label = cursor.next();
    const std::int64_t length = cursor.next();
    if (length == 0) return false;
    const std::uint32_t flags = cursor.next();
    cursor.skip(length - 1);
    skip_data_blocks(cursor);
    return label == kControl && (flags & kDisposeBit) != 0;
}

}  // namespace

GifOutline read_gif_outline(const InputFile& file) {
    Cursor cursor(file);
    cursor.skip(10);                                // The signature and the screen size.
    cursor.skip(palette_bytes(cursor.next()) + 2);  // The background, aspect ratio and palette.

    GifOutline outline;
    while (!cursor.is_past_end()) {
        // Some writers leave out the ";" at the end, and some add bytes after it.
        const std::uint32_t kind = cursor.is_at_end() ? ';' : cursor.next();
        if (kind == '!') {
            outline.disposes |= read_extension(cursor);
        } else if (kind == ',') {
            ++outline.frames;
            cursor.skip(8);                                 // The frame's position and size.
            cursor.skip(palette_bytes(cursor.next()) + 1);  // The palette and the LZW code size.
            skip_data_blocks(cursor);
        } else if (kind != 0) {
            outline.is_whole = kind == ';';
            break;
        }
    }
    return outline;
}

}  // namespace retrofx::media
