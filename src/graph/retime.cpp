#include "graph/retime.h"

#include <map>
#include <memory>
#include <utility>

namespace retrofx::graph {
namespace {

std::vector<ImageId*> inputs_of(Node& node) {
    std::vector<ImageId*> inputs;
    if (auto* stage = std::get_if<Stage>(&node.work)) {
        for (Input& input : stage->inputs) inputs.push_back(&input.image);
    } else if (auto* program = std::get_if<Program>(&node.work)) {
        for (Texture& texture : program->textures) inputs.push_back(&texture.image);
    } else if (auto* choice = std::get_if<Switch>(&node.work)) {
        inputs = {&choice->inside, &choice->outside};
    }
    return inputs;
}

/// Copies of the nodes that an image depends on, in graph order, so each follows its inputs.
std::map<ImageId, Node> nodes_behind(const Graph& graph, ImageId picture) {
    std::map<ImageId, Node> nodes;
    for (std::vector<ImageId> unseen{picture}; !unseen.empty();) {
        const ImageId id = unseen.back();
        unseen.pop_back();
        if (nodes.contains(id)) continue;
        Node& node = nodes[id] = graph[id];
        for (const ImageId* input : inputs_of(node)) unseen.push_back(*input);
        if (const auto* past = std::get_if<History>(&node.work)) unseen.push_back(past->source);
    }
    return nodes;
}

using FootageCopies = std::map<const Footage*, std::shared_ptr<const Footage>>;

void retime(Node& node, const std::function<FrameIndex(FrameIndex)>& original,
            FootageCopies& footage) {
    const auto retimed = [original](const auto& function) {
        return [original, function](FrameIndex frame, auto... rest) {
            return function(original(frame), rest...);
        };
    };
    const auto retime_signal = [&](Signal& signal) {
        if (signal.is_animated())
            signal = Signal::animated(retimed(std::bind_front(&Signal::at, signal)));
    };
    if (auto* stage = std::get_if<Stage>(&node.work)) {
        for (Uniform& uniform : stage->uniforms) retime_signal(uniform.signal);
    } else if (auto* program = std::get_if<Program>(&node.work)) {
        for (Signal& value : program->values) retime_signal(value);
    } else if (auto* feed = std::get_if<Feed>(&node.work); feed != nullptr && feed->footage) {
        std::shared_ptr<const Footage>& copy = footage[feed->footage.get()];
        const auto open = [retimed, open = feed->footage->open] {
            return Footage::Reader(retimed(open()));
        };
        if (!copy) copy = std::make_shared<const Footage>(Footage{feed->footage->size, open});
        *feed = Feed::of(copy, node.size);
    } else if (feed != nullptr) {
        feed->open = [retimed, open = feed->open] { return Feed::Reader(retimed(open())); };
    }
}

}  // namespace

ImageId copy_retimed(const Graph& from, ImageId picture, Graph& to, const Retiming& retiming) {
    std::map<ImageId, ImageId> copies;
    std::vector<std::pair<ImageId, ImageId>> histories;
    FootageCopies footage;
    for (auto& [id, node] : nodes_behind(from, picture)) {
        for (ImageId* input : inputs_of(node)) *input = copies.at(*input);
        if (retiming.original) retime(node, retiming.original, footage);
        if (const auto* past = std::get_if<History>(&node.work)) {
            histories.emplace_back(id, past->source);
        }

        const auto* choice = std::get_if<Switch>(&node.work);
        ImageId copy = choice != nullptr ? choice->outside : to.add(node);
        if (choice != nullptr) {
            for (const FrameRange range : retiming.frames_inside(choice->range)) {
                copy = to.add_switch(range, choice->inside, copy);
            }
        }
        copies[id] = copy;
    }
    for (const auto& [history, source] : histories) {
        to.keep_for_next_frame(copies.at(history), copies.at(source));
    }
    return copies.at(picture);
}

}  // namespace retrofx::graph
