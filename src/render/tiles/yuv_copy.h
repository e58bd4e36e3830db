#pragma once

#include "gl/texture.h"
#include "render/tiles/tile_set.h"

namespace retrofx::render {

/// A CPU copy of a texture in media::to_yuv420() layout. Only redrawn tiles are read back, a few at
/// a time, so that they are converted while still in the cache.
class YuvCopy {
public:
    explicit YuvCopy(Size picture) : stale_(TileSet::all_of(picture)) {}

    void note_redraw(const TileSet& tiles) { stale_.add(tiles); }

    /// Returns the same pointer as the last call if nothing was redrawn.
    const ImagePtr& read(const gl::Texture& texture);

private:
    TileSet stale_;
    ImagePtr planes_;
};

}  // namespace retrofx::render
