#pragma once

#include <cstdint>

#include "io/input_file.h"

namespace retrofx::media {

/// What a GIF's blocks say, without decoding. libav shows what there is of a cut GIF, silently.
struct GifOutline {
    std::int64_t frames = 0;  ///< One that is cut counts.
    bool wipes = false;       ///< A frame asks to be removed after showing.
    bool is_whole = false;
};

GifOutline read_gif_outline(const InputFile& file);

}  // namespace retrofx::media
