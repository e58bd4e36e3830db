#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "base/geometry.h"

namespace retrofx::render {

/// A pass is redrawn in squares of this side. It is even, since derivatives are taken in pairs.
constexpr int kTilePx = 16;

/// Some of an image's tiles, which are numbered row after row.
class TileSet {
public:
    /// Pixels side by side, cut off at the image's edges.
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

    /// Of all the image's tiles, from 0 to 1.
    double share() const;

    /// Each is one tile high.
    std::vector<Run> runs() const;

    /// The corners of squares that cover the same tiles, by side. Large ones are cheaper to draw.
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
