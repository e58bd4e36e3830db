#pragma once

#include <memory>
#include <optional>
#include <string>

#include "media/read/image/image_decoder.h"

namespace retrofx::media {

struct SpriteSheetOptions {
    std::string tag;            ///< If empty, every frame plays.
    std::optional<double> fps;  ///< It replaces the atlas's durations.
    int plays = 1;
};

/// Opens a JSON atlas from Aseprite, TexturePacker or retrofx, and the images that it names.
std::unique_ptr<ImageDecoder> open_sprite_sheet(const InputFile& file,
                                                const SpriteSheetOptions& options);

}  // namespace retrofx::media
