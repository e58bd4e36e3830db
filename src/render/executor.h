#pragma once

#include <map>
#include <memory>

#include "gl/context.h"
#include "gl/mesh_target.h"
#include "gl/program.h"
#include "gl/quad.h"
#include "gl/texture.h"
#include "render/director.h"

namespace retrofx::render {

/// Runs a Director's orders on the device.
class Executor {
public:
    Executor(const gl::Context& context, const graph::Graph& graph)
        : context_(context), graph_(graph) {}

    void run(const FrameOrders& orders);

    /// One of the plan's results. It is the last call's pointer if it has not been drawn since.
    ImagePtr read(std::size_t result, PixelFormat format);

private:
    struct Slot {
        std::unique_ptr<gl::Texture> texture;
        std::unique_ptr<gl::MeshTarget> mesh_target;
        std::unique_ptr<gl::Quad> quad;
        std::shared_ptr<const gl::Program> program;
        ImagePtr read_back;
    };

    void adopt(std::shared_ptr<const graph::Plan> plan);
    void run(const Command& command);
    void draw(const Command& command, Slot& slot);

    const gl::Context& context_;
    const graph::Graph& graph_;
    std::shared_ptr<const graph::Plan> plan_;
    std::map<graph::ImageId, Slot> slots_;
};

}  // namespace retrofx::render
