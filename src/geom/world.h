#pragma once

#include <vector>

#include "geom/box_tree.h"

namespace retrofx::geom {

/// A spatial index of outlines and their edges.
class World {
public:
    explicit World(std::vector<Outline> outlines);

    /// The outlines whose bounds satisfy `test`, in their original order.
    std::vector<const Outline*> outlines(const BoxTree::Test& test) const;
    std::vector<Edge> edges(const BoxTree::Test& test) const;

private:
    std::vector<Outline> outlines_;
    std::vector<Edge> edges_;
    BoxTree outline_tree_;
    BoxTree edge_tree_;
};

}  // namespace retrofx::geom
