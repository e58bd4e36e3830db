#include "render/tiles/footprint.h"

#include <algorithm>
#include <array>

#include "gl/program.h"
#include "render/tiles/tile_set.h"

namespace retrofx::render {

Footprint trace_footprint(Size drawn, gl::Packing packing) {
    // At an odd-sized edge, derivatives also depend on what the helper fragment beyond it reads.
    const int quad_px = packing == gl::Packing::Blocks ? 4 : 2;
    const auto rounded_up = [quad_px](int side) {
        return (side + quad_px - 1) / quad_px * quad_px;
    };
    const Size target{rounded_up(drawn.width), rounded_up(drawn.height)};
    gl::Texture texture(target, PixelFormat::Rgba8, packing);
    gl::fill(texture);
    const Image traced = texture.read(PixelFormat::Rgba8);

    // The far corner is stored as 255 minus its value, so a per-channel minimum gives the union.
    constexpr std::uint8_t kMax = 255;
    const auto min = [](std::uint8_t a, std::uint8_t b) { return std::min(a, b); };
    const Size tiles = TileSet::tiles_in(target);
    Footprint footprint;
    footprint.reserve(tiles.area());
    for (int top = 0; top < target.height; top += kTilePx) {
        std::vector<std::uint8_t> columns(std::size_t{4} * kTilePx * tiles.width, kMax);
        for (int y = top; y < std::min(top + kTilePx, target.height); ++y) {
            std::transform(traced.row(y), traced.row(y + 1), columns.data(), columns.data(), min);
        }
        for (const std::uint8_t* column = columns.data(); column < &columns.back();) {
            std::array<std::uint8_t, 4> hull{kMax, kMax, kMax, kMax};
            for (int x = 0; x < kTilePx; ++x, column += hull.size()) {
                std::transform(hull.begin(), hull.end(), column, hull.begin(), min);
            }
            footprint.push_back({hull[0], hull[1], static_cast<std::uint8_t>(kMax - hull[2]),
                                 static_cast<std::uint8_t>(kMax - hull[3])});
        }
    }
    return footprint;
}

}  // namespace retrofx::render
