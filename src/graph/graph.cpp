#include "graph/graph.h"

#include "base/budget.h"
#include "base/error.h"

namespace retrofx::graph {

Feed Feed::of(std::shared_ptr<const Footage> footage, Size size) {
    const auto open = [footage, size] {
        return [read = footage->open(), size](FrameIndex frame) { return read(frame, size); };
    };
    return {.open = open, .is_animated = true, .footage = std::move(footage)};
}

ImageId Graph::add(Node node) {
    expect(node.size.width > 0 && node.size.height > 0, "an image has pixels");
    nodes_.push_back(std::move(node));
    return static_cast<ImageId>(nodes_.size() - 1);
}

ImageId Graph::add_still(std::string label, ImagePtr image, AlphaMode alpha_mode) {
    Budget::spend(Cost::HeldBytes, image->bytes().size());
    Node node{.label = std::move(label),
              .size = image->size(),
              .alpha_mode = alpha_mode,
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
                .alpha_mode = combined(shown.alpha_mode, (*this)[outside].alpha_mode),
                .work = Switch{range, inside, outside}});
}

void Graph::keep_for_next_frame(ImageId history, ImageId source) {
    Node& node = nodes_[static_cast<std::size_t>(history)];
    const Node& kept = (*this)[source];
    const bool is_drawn =
        std::holds_alternative<Stage>(kept.work) || std::holds_alternative<Program>(kept.work);
    expect(source > history && is_drawn && kept.size == node.size && kept.format == node.format,
           "a history keeps a later stage like itself");
    std::get<History>(node.work).source = source;
}

std::optional<FrameIndex> Graph::history_window() const {
    FrameIndex sum = 0;
    for (const Node& node : nodes_) {
        const auto* history = std::get_if<History>(&node.work);
        if (history == nullptr) continue;
        if (!history->window) return std::nullopt;
        sum += *history->window;
    }
    return sum;
}

}  // namespace retrofx::graph
