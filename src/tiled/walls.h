#pragma once

#include <map>
#include <mutex>
#include <unordered_map>

#include "geom/world.h"
#include "tiled/map.h"

namespace retrofx::tiled {

/// What blocks sight in a map. Tiles are merged in blocks, each when it is first looked at, so a
/// large map costs only what is seen of it.
class Walls {
public:
    Walls(Map map, geom::Placement placement);

    bool is_empty() const { return !has_tiles_ && loose_.empty(); }

    /// The outlines that are not merged: objects, and tiles' shapes that reach outside their cells.
    std::vector<geom::Outline> take_loose() { return std::move(loose_); }

    /// The blocks whose bounds pass the test. They last as long as this object.
    std::vector<const geom::World*> blocks(const geom::BoxTree::Test& test) const;

private:
    /// A tile's collision shapes, measured from its cell's corner.
    struct Shapes {
        std::vector<geom::Outline> outlines;
        bool fills_cell = false;
        bool overhangs = false;
    };

    Shapes shapes_of(Cell cell) const;
    void add_cells(const Layer& layer);
    void add_loose(geom::Outline outline, Vec2 offset);
    std::vector<geom::Outline> shapes_in_row(const Layer& layer, int y, int left, int right) const;
    geom::Box box_of(Rect blocks) const;
    geom::World merged(Offset block) const;
    void search(Rect blocks, const geom::BoxTree::Test& test,
                std::vector<const geom::World*>& found) const;

    Map map_;
    geom::Placement placement_;
    std::unordered_map<Cell, Shapes> shapes_;
    std::vector<geom::Outline> loose_;
    bool has_tiles_ = false;
    std::vector<geom::Box> extents_;  ///< Those of the tile layers.
    mutable std::mutex mutex_;
    mutable std::map<std::pair<int, int>, geom::World> blocks_;
};

}  // namespace retrofx::tiled
