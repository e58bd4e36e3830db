#include "tiled/walls.h"

#include <algorithm>
#include <cmath>

#include "base/budget.h"
#include "geom/border.h"

namespace retrofx::tiled {
namespace {

constexpr int kCellsInBlock = 32;

/// Shapes are drawn by hand. A point this close to its cell's side is meant to be on it.
constexpr double kSnapPx = 0.75;

geom::Outline transformed(geom::Outline outline, const Transform& transform) {
    for (Vec2& point : outline.points) point = transform(point);
    return outline;
}

double snapped(double position, double side) {
    const double reach = std::min(kSnapPx, side / 8);
    return std::abs(position) <= reach ? 0 : std::abs(position - side) <= reach ? side : position;
}

}  // namespace

Walls::Walls(Map map, geom::Placement placement) : map_(std::move(map)), placement_(placement) {
    for (const Layer& layer : map_.layers) {
        for (const geom::Outline& shape : layer.shapes) add_loose(shape, layer.offset);
        for (const TileObject& object : layer.objects) {
            const Tile& tile = map_.tile_of(object.cell);
            for (const geom::Outline& shape : tile.shapes) {
                Budget::spend(Cost::Values, shape.points.size());
                add_loose(transformed(shape, map_.place(tile, object)), layer.offset);
            }
        }
        if (!layer.cells.empty()) add_cells(layer);
    }
}

void Walls::add_loose(geom::Outline outline, Vec2 offset) {
    loose_.push_back(placement_(transformed(std::move(outline), {offset})));
}

Walls::Shapes Walls::shapes_of(Cell cell) const {
    const Tile& tile = map_.tile_of(cell);
    const std::vector<Vec2> corners = geom::Box{{}, map_.cell_size}.corners();
    Shapes shapes;
    for (const geom::Outline& shape : tile.shapes) {
        geom::Outline& outline =
            shapes.outlines.emplace_back(transformed(shape, map_.place(tile, cell, {})));
        for (Vec2& point : outline.points) {
            point = {snapped(point.x, map_.cell_size.x), snapped(point.y, map_.cell_size.y)};
            shapes.overhangs |= !geom::Box{{}, map_.cell_size}.meets({point, point});
        }
        shapes.fills_cell |=
            outline.is_closed && std::ranges::is_permutation(outline.points, corners);
    }
    return shapes;
}

void Walls::add_cells(const Layer& layer) {
    const Vec2 corner = to_vec2({layer.area.corner.x, layer.area.corner.y});
    extents_.push_back({corner * map_.cell_size + layer.offset,
                        (corner + to_vec2(layer.area.size)) * map_.cell_size + layer.offset});
    for (int i = 0; i < std::ssize(layer.cells); ++i) {
        const Cell cell = layer.cells[i];
        if (cell == 0 || (!layer.is_named && map_.tile_of(cell).shapes.empty())) continue;
        has_tiles_ = true;
        if (layer.is_named) return;
        const auto [found, is_new] = shapes_.try_emplace(cell);
        if (is_new) found->second = shapes_of(cell);
        if (!found->second.overhangs) continue;
        const Vec2 at = corner + to_vec2({i % layer.area.size.width, i / layer.area.size.width});
        for (const geom::Outline& outline : found->second.outlines) {
            Budget::spend(Cost::Values, outline.points.size());
            add_loose(outline, at * map_.cell_size + layer.offset);
        }
    }
}

/// A run of solid cells is one rectangle.
std::vector<geom::Outline> Walls::shapes_in_row(const Layer& layer, int y, int left,
                                                int right) const {
    const auto shapes_at = [&](int x) -> const Shapes* {
        const auto found = shapes_.find(layer.at(x, y));
        return layer.is_named || found == shapes_.end() || found->second.overhangs ? nullptr
                                                                                   : &found->second;
    };
    const auto is_solid = [&](int x) {
        return layer.is_named ? layer.at(x, y) != 0
                              : shapes_at(x) != nullptr && shapes_at(x)->fills_cell;
    };
    const auto corner_of = [&](int x, int row) {
        return to_vec2({x, row}) * map_.cell_size + layer.offset;
    };

    std::vector<geom::Outline> outlines;
    for (int x = left; x < right; ++x) {
        if (is_solid(x)) {
            const int first = x;
            while (x + 1 < right && is_solid(x + 1)) ++x;
            outlines.push_back({geom::Box{corner_of(first, y), corner_of(x + 1, y + 1)}.corners()});
        } else if (const Shapes* shapes = shapes_at(x)) {
            for (const geom::Outline& each : shapes->outlines)
                outlines.push_back(transformed(each, {corner_of(x, y)}));
        }
    }
    return outlines;
}

geom::Box Walls::box_of(Rect blocks) const {
    const Vec2 side = map_.cell_size * kCellsInBlock;
    const Vec2 low = to_vec2({blocks.corner.x, blocks.corner.y}) * side;
    return {low, low + to_vec2(blocks.size) * side};
}

/// A block owns the cells whose centres it holds. Their neighbours only cancel its edges.
geom::World Walls::merged(Offset block) const {
    const geom::Box box = box_of({block, {1, 1}});
    const Vec2 half = map_.cell_size * 0.5;
    std::vector<geom::Outline> outlines;
    std::vector<geom::Edge> edges;
    geom::Border border;
    for (const Layer& layer : map_.layers) {
        if (layer.cells.empty()) continue;
        const geom::Box local{box.low - layer.offset, box.high - layer.offset};
        const Rect own = layer.cells_in({local.low + half, local.high - half}, map_.cell_size);
        const Rect near = layer.cells_in({local.low - half, local.high + half}, map_.cell_size);
        for (int y = near.corner.y; y < near.corner.y + near.size.height; ++y) {
            for (const geom::Outline& each :
                 shapes_in_row(layer, y, near.corner.x, near.corner.x + near.size.width)) {
                if (each.is_closed) border.add(each);
            }
            if (y < own.corner.y || y >= own.corner.y + own.size.height) continue;
            for (geom::Outline& each :
                 shapes_in_row(layer, y, own.corner.x, own.corner.x + own.size.width)) {
                if (each.is_closed)
                    std::ranges::copy(geom::Border::slanted_edges(each), std::back_inserter(edges));
                each.is_part = each.is_closed;
                outlines.push_back(placement_(std::move(each)));
            }
        }
    }
    std::ranges::copy(border.edges_in(box), std::back_inserter(edges));
    for (const auto& [a, b] : edges)
        outlines.push_back(placement_({.points = {a, b}, .is_closed = false, .is_part = true}));
    return geom::World(std::move(outlines));
}

void Walls::search(Rect blocks, const geom::BoxTree::Test& test,
                   std::vector<const geom::World*>& found) const {
    const geom::Box box = box_of(blocks).grown(std::max(map_.cell_size.x, map_.cell_size.y));
    if (std::ranges::none_of(extents_, [&](const geom::Box& each) { return each.meets(box); }))
        return;
    if (!test(geom::Box::around(placement_(geom::Outline{box.corners()}).points))) return;
    const auto [x, y] = blocks.corner;
    const auto [width, height] = blocks.size;
    if (width > height) {
        search({{x, y}, {width / 2, height}}, test, found);
        search({{x + width / 2, y}, {width - width / 2, height}}, test, found);
    } else if (height > 1) {
        search({{x, y}, {width, height / 2}}, test, found);
        search({{x, y + height / 2}, {width, height - height / 2}}, test, found);
    } else {
        if (!blocks_.contains({x, y})) blocks_.emplace(std::pair{x, y}, merged({x, y}));
        found.push_back(&blocks_.at({x, y}));
    }
}

std::vector<const geom::World*> Walls::blocks(const geom::BoxTree::Test& test) const {
    // It is far enough for any cell that a map can hold, at any offset.
    constexpr int kReach = 1 << 25;
    std::vector<const geom::World*> found;
    const std::scoped_lock lock(mutex_);
    if (has_tiles_) search({{-kReach, -kReach}, {2 * kReach, 2 * kReach}}, test, found);
    return found;
}

}  // namespace retrofx::tiled
