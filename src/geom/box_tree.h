#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "geom/outline.h"

namespace retrofx::geom {

/// A bounding volume hierarchy, for finding a few boxes among many quickly.
class BoxTree {
public:
    /// A predicate on boxes. If it is true for a box, it must be true for every enclosing box.
    using Test = std::function<bool(const Box&)>;

    BoxTree() = default;
    explicit BoxTree(const std::vector<Box>& boxes);

    /// The indices of the boxes that satisfy `test`, in ascending order.
    std::vector<std::size_t> find(const Test& test) const;

private:
    struct Item {
        Box box;
        std::size_t index = 0;
        Box subtree;
    };

    // The middle item of a range is its root, and the two halves are its subtrees.
    void arrange(std::size_t begin, std::size_t end);
    void search(std::size_t begin, std::size_t end, const Test& test,
                std::vector<std::size_t>& found) const;

    std::vector<Item> items_;
};

}  // namespace retrofx::geom
