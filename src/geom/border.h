#pragma once

#include <map>
#include <vector>

#include "geom/outline.h"

namespace retrofx::geom {

/// Finds the horizontal and vertical border of polygons that abut, such as tiles. Where two share
/// an edge, it is dropped.
class Border {
public:
    /// The edges that add() leaves out, and that are therefore never merged.
    static std::vector<Edge> slanted_edges(const Outline& polygon);

    void add(const Outline& polygon);

    /// The longest possible edges, clipped to `box`. Its right and bottom sides are excluded, so
    /// that neighbouring boxes do not repeat an edge.
    std::vector<Edge> edges_in(const Box& box) const;

private:
    /// At each position along a line, the change in how many polygons lie on its two sides.
    using Changes = std::map<double, Offset>;

    std::map<double, Changes> rows_;
    std::map<double, Changes> columns_;
};

}  // namespace retrofx::geom
