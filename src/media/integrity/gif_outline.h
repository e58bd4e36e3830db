#pragma once

#include <cstdint>

#include "io/input_file.h"

namespace retrofx::media {

/// A GIF's block structure, read without decoding. libav does not report a truncated GIF.
struct GifOutline {
    std::int64_t frames = 0;  ///< Includes a truncated frame.
    bool disposes = false;    ///< A frame's disposal method removes it after display.
    bool is_whole = false;
};

GifOutline read_gif_outline(const InputFile& file);

}  // namespace retrofx::media
