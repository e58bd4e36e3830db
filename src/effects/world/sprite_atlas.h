#pragma once

#include <map>
#include <string>
#include <vector>

#include "effects/effect.h"
#include "geom/outline.h"

namespace retrofx::effects {

/// Packs sprites into one premultiplied image. Each has a transparent border of one texel.
struct SpriteAtlas {
    explicit SpriteAtlas(const std::vector<const param::Setting*>& paths);

    ImagePtr image;
    std::map<std::string, geom::Box> texels;  ///< By path.
};

}  // namespace retrofx::effects
