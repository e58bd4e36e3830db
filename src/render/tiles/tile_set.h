#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "base/geometry.h"

namespace retrofx::render {

/// The tile size for partial redraws. It is a multiple of 4, since derivatives use quads of 2x2
/// fragments.
constexpr int kTilePx = 16;

/// A subset of an image's tiles, which are numbered in row-major order.
class TileSet {
public:
    /// A horizontal run of tiles, in pixels, clipped to the image.
    struct Run {
        Offset corner;
        Size size;
    };

    static TileSet none_of(Size image) { return {image, 0}; }
    static TileSet all_of(Size image) { return {image, 1}; }

    static Size tiles_in(Size image) {
        return {(image.width + kTilePx - 1) / kTilePx, (image.height + kTilePx - 1) / kTilePx};
    }

    void add(std::size_t tile) { has_[tile] = 1; }
    void add(const TileSet& other);

    /// The fraction of the image's tiles that are in the set.
    double share() const;

    /// The set as runs, each one tile high.
    std::vector<Run> runs() const;

    /// The set as squares: top-left corners, keyed by side length. Large squares draw faster.
    std::map<int, std::vector<Offset>> squares() const;

private:
    TileSet(Size image, std::uint8_t fill)
        : image_(image), tiles_(tiles_in(image)), has_(tiles_.area(), fill) {}

    bool has(int column, int row) const { return has_[row * tiles_.width + column] != 0; }
    void cover(Offset first, int side, std::map<int, std::vector<Offset>>& squares) const;

    Size image_;
    Size tiles_;
    std::vector<std::uint8_t> has_;
};

}  // namespace retrofx::render
