#include "graph/graph.h"

#include "base/error.h"

namespace retrofx::graph {

ImageId Graph::add(Node node) {
    expect(node.size.width > 0 && node.size.height > 0, "an image has pixels");
    nodes_.push_back(std::move(node));
    return static_cast<ImageId>(nodes_.size() - 1);
}

ImageId Graph::add_still(std::string label, ImagePtr image, Content content) {
    Node node{.label = std::move(label),
              .size = image->size(),
              .content = content,
              .format = image->format()};
    node.work =
        Feed{.open = [image = std::move(image)] { return [image](FrameIndex) { return image; }; }};
    return add(std::move(node));
}

ImageId Graph::add_switch(FrameRange range, ImageId inside, ImageId outside) {
    if (range.empty() || inside == outside) return outside;
    const Node& shown = (*this)[inside];
    expect(shown.size == (*this)[outside].size, "a switch has one size");
    return add({.label = shown.label,
                .size = shown.size,
                .content = combined(shown.content, (*this)[outside].content),
                .work = Switch{range, inside, outside}});
}

}  // namespace retrofx::graph
