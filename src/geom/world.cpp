#include "geom/world.h"

namespace retrofx::geom {

World::World(std::vector<Outline> outlines) : outlines_(std::move(outlines)) {
    std::vector<Box> boxes;
    for (const Outline& outline : outlines_) {
        boxes.push_back(Box::around(outline.points));
        outline.append_edges(edges_);
    }
    outline_tree_ = BoxTree(boxes);

    boxes.clear();
    for (const Edge& edge : edges_) boxes.push_back(edge.bounds());
    edge_tree_ = BoxTree(boxes);
}

std::vector<const Outline*> World::outlines(const BoxTree::Test& test) const {
    std::vector<const Outline*> found;
    for (const std::size_t index : outline_tree_.find(test)) found.push_back(&outlines_[index]);
    return found;
}

std::vector<Edge> World::edges(const BoxTree::Test& test) const {
    std::vector<Edge> found;
    for (const std::size_t index : edge_tree_.find(test)) found.push_back(edges_[index]);
    return found;
}

}  // namespace retrofx::geom
