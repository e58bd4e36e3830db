#pragma once

#include <map>
#include <string>
#include <vector>

#include "effects/effect.h"
#include "geom/outline.h"

namespace retrofx::effects {

/// Pictures packed into one premultiplied image, so that one call draws them all. A clear texel
/// lies round each.
struct SpriteAtlas {
    explicit SpriteAtlas(const std::vector<const param::Setting*>& paths);

    ImagePtr image;
    std::map<std::string, geom::Box> texels;  ///< By path.
};

}  // namespace retrofx::effects
