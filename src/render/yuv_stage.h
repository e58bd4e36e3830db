#pragma once

#include "graph/graph.h"
#include "media/color/yuv.h"

namespace retrofx::render {

/// Adds a stage that does media::to_yuv420() on the device, which cuts readback to 3/8 of the
/// bytes.
inline graph::ImageId add_yuv420(graph::Graph& graph, graph::ImageId picture) {
    return graph.add({
        .label = "yuv",
        .size = media::yuv420_layout(graph[picture].size),
        .alpha_mode = graph::AlphaMode::Data,
        .format = PixelFormat::Gray8,
        .work = graph::Stage{.shader = "core/yuv420.glsl",
                             .inputs = {{"input", picture, graph::Access::Texture}}},
    });
}

}  // namespace retrofx::render
