#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/geometry.h"
#include "io/input_file.h"
#include "media/read/orientation.h"

namespace retrofx::media {

enum class StillKind { Png, Jpeg, Gif, WebP, Bmp, Tga, Tiff, Qoi, Avif, JpegXl };

/// Tells a picture's file by its first bytes.
std::optional<StillKind> still_kind(const InputFile& file);

/// What can be known without decoding. Alpha and depth are for PNG only. TIFF gives only its
/// orientation, and the formats that have an ImageDecoder give nothing.
struct StillHeader {
    Size size;  ///< As stored.
    Orientation orientation;
    bool has_alpha = false;
    bool is_16_bit = false;
    bool is_whole = false;  ///< The end is there, and the checksums hold.
    bool is_unusual_jpeg = false;
};

/// `bytes` are the whole file's.
StillHeader read_still_header(StillKind kind, std::string_view bytes);

/// Throws InputError if the picture is past the limits, not whole, or coded in a way not read.
void check_still_header(const InputFile& file, const StillHeader& header);

/// Whether a PNG file is an APNG of several frames, which may be too large to read whole.
bool is_animated_png(const InputFile& file);

std::string read_still_bytes(const InputFile& file);

}  // namespace retrofx::media
