#include "geom/box_tree.h"

#include <numeric>

namespace retrofx::geom {

BoxTree::BoxTree(const std::vector<Box>& boxes) {
    items_.reserve(boxes.size());
    for (const Box& box : boxes) items_.push_back({box, items_.size(), {}});
    arrange(0, items_.size());
}

void BoxTree::arrange(std::size_t begin, std::size_t end) {
    if (begin == end) return;
    const std::span range = std::span(items_).subspan(begin, end - begin);
    Box all;
    for (const Item& item : range) all = all.joined(item.box);

    const Vec2 size = all.high - all.low;
    const auto axis = size.x > size.y ? &Vec2::x : &Vec2::y;
    const std::size_t middle = std::midpoint(begin, end);
    std::ranges::nth_element(
        range, range.begin() + std::ssize(range) / 2, {},
        [axis](const Item& item) { return item.box.low.*axis + item.box.high.*axis; });
    items_[middle].subtree = all;
    arrange(begin, middle);
    arrange(middle + 1, end);
}

std::vector<std::size_t> BoxTree::find(const Test& test) const {
    std::vector<std::size_t> found;
    search(0, items_.size(), test, found);
    std::ranges::sort(found);
    return found;
}

void BoxTree::search(std::size_t begin, std::size_t end, const Test& test,
                     std::vector<std::size_t>& found) const {
    const std::size_t middle = std::midpoint(begin, end);
    if (begin == end || !test(items_[middle].subtree)) return;
    if (test(items_[middle].box)) found.push_back(items_[middle].index);
    search(begin, middle, test, found);
    search(middle + 1, end, test, found);
}

}  // namespace retrofx::geom
