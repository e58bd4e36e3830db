#pragma once

#include "gl/texture.h"
#include "render/tiles/tile_set.h"

namespace retrofx::render {

/// A texture as media::to_yuv420() has it, kept up to date on the CPU. Only tiles that were redrawn
/// are read, and a few at a time, so that they are converted while still in the cache.
class YuvCopy {
public:
    explicit YuvCopy(Size picture) : stale_(TileSet::all_of(picture)) {}

    void note_redraw(const TileSet& tiles) { stale_.add(tiles); }

    /// The last call's pointer if nothing was redrawn since.
    const ImagePtr& read(const gl::Texture& texture);

private:
    TileSet stale_;
    ImagePtr planes_;
};

}  // namespace retrofx::render
