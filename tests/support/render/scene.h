#pragma once

// What render.h is built on, for tests that look inside a graph or make their own.

#include "gl/context.h"
#include "preset/composition.h"
#include "support/render/render.h"

namespace retrofx::test {

/// Made on first use and kept, since only one may live at a time.
const gl::Context& shared_context();

preset::Composition compose(const std::string& preset, const Flags& flags = {});

std::vector<Pixels> render_graph(graph::Graph graph, graph::ImageId picture, FrameRange frames,
                                 bool no_fuse = false, graph::PreRoll pre_roll = {});

}  // namespace retrofx::test
