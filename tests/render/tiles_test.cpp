#include "base/hash.h"
#include "render/tiles/change_map.h"
#include "render/tiles/tile_set.h"
#include "support/render/matches_image.h"

namespace retrofx::test {

using render::kTilePx;
using render::TileSet;

TEST_CASE("a change touches the boxes that hold its cell, and no others") {
    const Size size = GENERATE(Size{13, 9}, Size{1021, 20});
    const Offset changed =
        GENERATE_COPY(Offset{0, 0}, Offset{size.width - 1, size.height - 1}, Offset{7, 4});
    const Image before = Image::cleared(size);
    Image after = Image::cleared(size);
    after.row(changed.y)[4 * changed.x + 3] = 1;
    const render::ChangeMap map(before, after);

    const int cell_px = render::cell_px_of(size);
    const auto column = static_cast<std::uint8_t>(changed.x / cell_px);
    const auto row = static_cast<std::uint8_t>(changed.y / cell_px);
    for (std::uint8_t y = 0; y * cell_px < size.height; ++y) {
        for (int each = 0; each * cell_px < size.width; ++each) {
            const auto x = static_cast<std::uint8_t>(each);
            CAPTURE(size, changed.x, changed.y, each, +y);
            REQUIRE(map.touches({x, y, x, y}) == (x == column && y == row));
            REQUIRE(map.touches({0, 0, x, y}) == (x >= column && y >= row));
        }
    }
    CHECK_FALSE(map.touches({255, 255, 0, 0}));
    CHECK(render::ChangeMap(after, after).share() == 0);
}

TEST_CASE("runs and squares each cover a set's pixels once") {
    const Size size{150, 75};
    const double density = GENERATE(0.0, 0.3, 0.9, 1.0);
    const Size tiles = TileSet::tiles_in(size);
    const auto is_in_set = [&](std::int64_t tile) { return unit_hash(5, tile) < density; };
    TileSet set = TileSet::none_of(size);
    for (std::int64_t tile = 0; tile < tiles.area(); ++tile) {
        if (is_in_set(tile)) set.add(tile);
    }
    const Pixels expected = Pixels::of(size, [&](int x, int y) {
        return grey(is_in_set(y / kTilePx * tiles.width + x / kTilePx) ? 1 : 0);
    });

    Pixels covered(size);
    const auto cover = [&](Offset corner, Size part) {
        for (int y = corner.y; y < corner.y + part.height; ++y) {
            for (int x = corner.x; x < corner.x + part.width; ++x) {
                covered.at(x, y) = grey(covered.at(x, y).r + 1);
            }
        }
    };
    SECTION("runs") {
        for (const TileSet::Run& run : set.runs()) cover(run.corner, run.size);
    }
    SECTION("squares") {
        for (const auto& [side, corners] : set.squares()) {
            for (const Offset corner : corners) {
                cover(corner, {std::min(side, size.width - corner.x),
                               std::min(side, size.height - corner.y)});
            }
        }
    }
    CHECK_THAT(covered, MatchesImage(expected, kExactly));
}

}  // namespace retrofx::test
