#include "render/tiles/tile_set.h"

#include <algorithm>
#include <functional>

namespace retrofx::render {
namespace {

constexpr int kLargestSquareInTiles = 64 / kTilePx;  // llvmpipe's own tiles are 64 pixels wide.

}  // namespace

void TileSet::add(const TileSet& other) {
    std::ranges::transform(has_, other.has_, has_.begin(), std::bit_or<std::uint8_t>());
}

double TileSet::share() const {
    return static_cast<double>(std::ranges::count(has_, 1)) / static_cast<double>(has_.size());
}

std::vector<TileSet::Run> TileSet::runs() const {
    std::vector<Run> runs;
    for (int row = 0; row < tiles_.height; ++row) {
        for (int column = 0; column < tiles_.width; ++column) {
            if (!has(column, row)) continue;
            const Offset corner{column * kTilePx, row * kTilePx};
            if (column == 0 || !has(column - 1, row)) {
                runs.push_back({corner, {0, std::min(kTilePx, image_.height - corner.y)}});
            }
            runs.back().size.width += std::min(kTilePx, image_.width - corner.x);
        }
    }
    return runs;
}

std::map<int, std::vector<Offset>> TileSet::squares() const {
    std::map<int, std::vector<Offset>> squares;
    for (int row = 0; row < tiles_.height; row += kLargestSquareInTiles) {
        for (int column = 0; column < tiles_.width; column += kLargestSquareInTiles) {
            cover({column, row}, kLargestSquareInTiles, squares);
        }
    }
    return squares;
}

/// `first` and `side` are in tiles.
void TileSet::cover(Offset first, int side, std::map<int, std::vector<Offset>>& squares) const {
    bool has_any = false;
    bool has_all = true;
    for (int row = first.y; row < std::min(first.y + side, tiles_.height); ++row) {
        for (int column = first.x; column < std::min(first.x + side, tiles_.width); ++column) {
            has_any |= has(column, row);
            has_all &= has(column, row);
        }
    }
    if (!has_any) return;
    if (has_all) return squares[side * kTilePx].push_back({first.x * kTilePx, first.y * kTilePx});
    for (const int down : {0, side / 2}) {
        for (const int right : {0, side / 2}) {
            cover({first.x + right, first.y + down}, side / 2, squares);
        }
    }
}

}  // namespace retrofx::render
