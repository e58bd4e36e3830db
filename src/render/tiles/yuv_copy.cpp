#include "render/tiles/yuv_copy.h"

#include <cstring>

#include "media/color/yuv.h"

namespace retrofx::render {

const ImagePtr& YuvCopy::read(const gl::Texture& texture) {
    if (stale_.share() == 0) return planes_;

    // A sink may still be reading the last planes.
    const auto planes =
        std::make_shared<Image>(media::yuv420_layout(texture.size()), PixelFormat::Gray8);
    if (stale_.share() < 1) std::memcpy(planes->row(0), planes_->row(0), planes_->bytes().size());
    for (const auto& [corner, size] : stale_.runs()) {
        media::put_yuv420(texture.read(PixelFormat::Rgba8, corner, size), corner, *planes);
    }
    stale_ = TileSet::none_of(texture.size());
    return planes_ = planes;
}

}  // namespace retrofx::render
