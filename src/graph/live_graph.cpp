#include "graph/live_graph.h"

#include <algorithm>

namespace retrofx::graph {
namespace {

/// Resolves switches for `frame`, and narrows `span` to the frames that resolve the same way.
ImageId decide(const Graph& graph, ImageId image, FrameIndex frame, FrameRange& span) {
    while (const auto* choice = std::get_if<Switch>(&graph[image].work)) {
        const FrameRange range = choice->range;
        if (range.contains(frame)) {
            span = overlap(span, range);
        } else if (frame < range.begin) {
            span.end = std::min(span.end, range.begin);
        } else {
            span.begin = std::max(span.begin, range.end);
        }
        image = range.contains(frame) ? choice->inside : choice->outside;
    }
    return image;
}

}  // namespace

LiveGraph::LiveGraph(const Graph& graph, const std::vector<ImageId>& wanted, FrameIndex frame) {
    for (const ImageId image : wanted) results.push_back(decide(graph, image, frame, span));

    for (std::vector<ImageId> unseen = results; !unseen.empty();) {
        const ImageId id = unseen.back();
        unseen.pop_back();
        Live& live = nodes[id];
        if (live.node != nullptr) continue;
        live.node = &graph[id];
        if (live.stage() != nullptr) live.inputs = live.stage()->inputs;
        if (live.program() != nullptr) {
            for (const Texture& texture : live.program()->textures) {
                live.inputs.push_back({.image = texture.image, .access = Access::Texture});
            }
        }
        if (live.history() != nullptr) unseen.push_back(live.history()->source);
        for (Input& input : live.inputs) {
            input.image = decide(graph, input.image, frame, span);
            unseen.push_back(input.image);
        }
    }

    for (auto& [id, live] : nodes) {
        if (const auto* feed = std::get_if<Feed>(&live.node->work)) {
            live.is_animated = feed->is_animated;
        } else if (live.history() != nullptr) {
            live.is_animated = true;
        } else if (live.program() != nullptr) {
            live.is_animated = std::ranges::any_of(live.program()->values, &Signal::is_animated);
        } else {
            live.is_animated =
                std::ranges::any_of(live.stage()->uniforms, &Signal::is_animated, &Uniform::signal);
        }
        for (const Input& input : live.inputs)
            live.is_animated |= nodes.at(input.image).is_animated;
    }
}

bool LiveGraph::is_placed(ImageId reader, const Input& input) const {
    return input.access == Access::Pixel &&
           (input.offset != Offset{} ||
            (*this)[input.image].node->size != (*this)[reader].node->size);
}

}  // namespace retrofx::graph
