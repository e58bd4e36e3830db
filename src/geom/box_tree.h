#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "geom/outline.h"

namespace retrofx::geom {

/// Finds a few boxes among many, in time that grows with the few.
class BoxTree {
public:
    /// It must hold for every box that encloses one for which it holds.
    using Test = std::function<bool(const Box&)>;

    BoxTree() = default;
    explicit BoxTree(const std::vector<Box>& boxes);

    /// The indices of the boxes that pass, in rising order.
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
