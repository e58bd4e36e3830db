#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/geometry.h"
#include "io/input_file.h"
#include "media/read/orientation.h"

namespace retrofx::media {

enum class StillKind { Png, Jpeg, Gif, WebP, Bmp, Tga, Tiff, Qoi, Avif, JpegXl };

/// Detects an image's format from its first bytes.
std::optional<StillKind> still_kind(const InputFile& file);

/// An image's properties, read without decoding. Alpha and depth are set for PNG only. TIFF sets
/// only the orientation, and the formats that have an ImageDecoder set nothing.
struct StillHeader {
    Size size;  ///< Before orientation.
    Orientation orientation;
    bool has_alpha = false;
    bool is_16_bit = false;
    bool is_whole = false;  ///< The file is not truncated, and its checksums match.
    bool is_unsupported_jpeg = false;
};

/// `bytes` must hold the whole file.
StillHeader read_still_header(StillKind kind, std::string_view bytes);

/// Throws InputError if the image exceeds the limits, is incomplete, or has an unsupported coding.
void check_still_header(const InputFile& file, const StillHeader& header);

/// Whether a PNG is an APNG with several frames. It reads only chunk headers, as APNGs can be
/// large.
bool is_animated_png(const InputFile& file);

std::string read_still_bytes(const InputFile& file);

}  // namespace retrofx::media
