#pragma once

// A Tiled map, from a .tmx or a .tmj, with its tilesets, templates and groups resolved.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "geom/outline.h"
#include "json/value.h"

namespace retrofx::tiled {

/// A tile as it is placed. The top bits are Tiled's flips, and the rest index Map::tiles. 0 is
/// empty.
using Cell = std::uint32_t;
constexpr Cell kFlipsAcross = 1U << 31U;
constexpr Cell kFlipsDown = 1U << 30U;
constexpr Cell kTransposes = 1U << 29U;
constexpr Cell kTileBits = (1U << 28U) - 1;

/// An affine transform: where the origin and the two unit vectors go.
struct Transform {
    Vec2 origin;
    Vec2 right{1, 0};
    Vec2 down{0, 1};

    Vec2 operator()(Vec2 point) const { return origin + right * point.x + down * point.y; }
};

struct Tile {
    struct Frame {
        std::uint32_t tile = 0;
        double milliseconds = 0;
    };

    std::uint32_t id = 0;           ///< As Tiled shows it in the tileset.
    std::filesystem::path image;    ///< Empty if the tileset has no such tile.
    json::Location location;        ///< Where the image, or else the tileset, is named.
    std::optional<Vec4> key_color;  ///< A colour of the image that is transparent.
    Rect area;
    Vec2 offset;
    Vec2 alignment{0, 1};     ///< The point of a tile object that is at its position.
    bool fills_cell = false;  ///< A tile layer scales it to the map's grid.
    bool keeps_aspect = false;
    std::vector<Frame> animation;
    std::vector<geom::Outline> shapes;  ///< Its collision shapes, in its own pixels.

    /// Maps the tile's pixels into a box, with the flips of `cell`.
    Transform into(Vec2 bottom_left, Vec2 size, Cell cell) const;
};

struct TileObject {
    Cell cell = 0;
    geom::Placement placement;
    Vec2 size;
    double opacity = 1;
};

/// A tile layer fills `cells`, an object layer `objects` and `shapes`, and an image layer `image`.
struct Layer {
    std::string name;
    bool is_named = false;  ///< It was asked for by its own name.
    Vec2 offset;
    Vec2 parallax{1, 1};
    Vec4 tint{1, 1, 1, 1};  ///< Its alpha includes the opacity.

    Rect area;  ///< In cells.
    std::vector<Cell> cells;

    std::vector<TileObject> objects;  ///< From back to front.
    std::vector<geom::Outline> shapes;

    Cell image = 0;
    bool repeats_across = false;
    bool repeats_down = false;

    /// The cells that `box` touches. The box is measured from the layer's offset.
    Rect cells_in(const geom::Box& box, Vec2 cell_size) const;

    Cell at(int x, int y) const {
        return cells[std::ptrdiff_t{y - area.corner.y} * area.size.width + x - area.corner.x];
    }
};

struct Map {
    Vec2 cell_size;
    geom::Box bounds;  ///< In pixels. Objects do not count.
    Vec2 parallax_origin;
    /// The order in which overlapping tiles of one layer are drawn.
    bool draws_leftwards = false;
    bool draws_upwards = false;
    std::vector<Tile> tiles{1};  ///< Only those that are used. The first is the empty cell's.
    std::vector<Layer> layers;   ///< From back to front.
    std::vector<std::string> warnings;

    const Tile& tile_of(Cell cell) const { return tiles[cell & kTileBits]; }

    /// Both map a tile's pixels to its layer's. `shown` is the tile, or a frame of its animation.
    Transform place(const Tile& shown, Cell cell, Offset at) const;
    Transform place(const Tile& shown, const TileObject& object) const;
};

enum class Purpose { Art, Occluders };

/// Reads the layers or groups that `layers` names, even hidden ones, or else all the visible
/// layers. Only their tilesets and templates are opened. Throws InputError.
Map read_map(const std::filesystem::path& path, const std::vector<std::string>& layers,
             Purpose purpose);

}  // namespace retrofx::tiled
