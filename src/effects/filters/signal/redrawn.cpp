#include "effects/filters/signal/redrawn.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "effects/ops/low_resolution.h"

namespace retrofx::effects {
namespace {

bool is_placed_on(const graph::Graph& graph, const graph::Input& input, Size size) {
    return input.offset != Offset{} || graph[input.image].size != size;
}

/// Whether a node combines, pixel by pixel, a picture and an image that is placed on it.
bool is_overlay(const graph::Graph& graph, const graph::Node& node) {
    const auto* stage = std::get_if<graph::Stage>(&node.work);
    if (stage == nullptr || stage->texelwise || stage->inputs.size() < 2) return false;
    const auto is_pixel = [](const graph::Input& input) { return input.access == Access::Pixel; };
    const auto is_placed = [&](const graph::Input& input) {
        return is_placed_on(graph, input, node.size);
    };
    return std::ranges::all_of(stage->inputs, is_pixel) &&
           std::ranges::any_of(stage->inputs, is_placed);
}

/// Gives an image its own pass, which runs only when the image changes.
ImageId stored(const Builder& builder, ImageId image) {
    const graph::Node& node = builder.graph()[image];
    return builder.add(node.size, node.alpha_mode,
                       {.shader = "core/sample_cells.glsl",
                        .inputs = {{"input", image, Access::Texture}},
                        .texelwise = true,
                        .stays_in_range = true});
}

}  // namespace

ImageId redrawn(const Builder& builder, ImageId image, Size size) {
    graph::Graph& graph = builder.graph();
    if (graph[image].size == size) return image;
    if (!is_overlay(graph, graph[image])) return subsampled(builder, image, size);

    graph::Node node = graph[image];
    for (graph::Input& input : std::get<graph::Stage>(node.work).inputs) {
        if (is_placed_on(graph, input, node.size)) {
            const ImageId whole = place(graph, input.image, node.size, input.offset);
            input = {input.name, stored(builder, subsampled(builder, whole, size))};
        } else {
            input.image = redrawn(builder, input.image, size);
        }
    }
    node.size = size;
    return graph.add(std::move(node));
}

}  // namespace retrofx::effects
