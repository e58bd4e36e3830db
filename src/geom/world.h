#pragma once

#include <vector>

#include "geom/box_tree.h"

namespace retrofx::geom {

/// Outlines and their edges, indexed by place.
class World {
public:
    explicit World(std::vector<Outline> outlines);

    /// Those whose bounds pass the test, in the order given.
    std::vector<const Outline*> outlines(const BoxTree::Test& test) const;
    std::vector<Edge> edges(const BoxTree::Test& test) const;

private:
    std::vector<Outline> outlines_;
    std::vector<Edge> edges_;
    BoxTree outline_tree_;
    BoxTree edge_tree_;
};

}  // namespace retrofx::geom
