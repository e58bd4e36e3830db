#pragma once

// The layer under render.h, for tests that inspect a graph or build their own.

#include "gl/context.h"
#include "preset/composition.h"
#include "support/render/render.h"

namespace retrofx::test {

/// Created on first use and reused, because only one may exist at a time.
const gl::Context& shared_context();

/// Whether the driver silently ends a long loop early, as llvmpipe does in Mesa 22 but not in 25.
bool driver_truncates_loops();

preset::Composition compose(const std::string& preset, const Flags& flags = {});

inline std::vector<Pixels> render_all(const std::string& preset, const Flags& flags) {
    return render_clip(preset, {0, compose(preset, flags).frame_count}, flags);
}

std::vector<Pixels> render_graph(graph::Graph graph, graph::ImageId picture, FrameRange frames,
                                 bool no_fuse = false, graph::PreRoll pre_roll = {});

}  // namespace retrofx::test
