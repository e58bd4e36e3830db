#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/geometry.h"
#include "base/input_file.h"
#include "media/orientation.h"

namespace retrofx::media {

enum class StillKind { Png, Jpeg, Gif, WebP, Bmp, Tga, Tiff, Qoi };

/// Tells a picture's file by its first bytes.
std::optional<StillKind> still_kind(const InputFile& file);

/// What can be known without decoding. All but the orientation is for PNG and JPEG only.
struct StillHeader {
    Size size;  ///< As stored.
    Orientation orientation;
    bool has_alpha = false;
    bool is_16_bit = false;
    bool is_whole = false;  ///< The end is there, and the checksums hold.
};

/// `bytes` are the whole file's.
StillHeader read_still_header(StillKind kind, std::string_view bytes);

/// Whether a PNG file is an APNG of several frames, which may be too large to read whole.
bool is_animated_png(const InputFile& file);

/// libav shows what there is of a cut GIF, and reports nothing.
bool is_cut_gif(const InputFile& file);

std::string read_still_bytes(const InputFile& file);

}  // namespace retrofx::media
