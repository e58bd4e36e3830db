#pragma once

#include <map>
#include <memory>
#include <string>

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
    /// Takes the context only to show that there must be one.
    Executor(const gl::Context&, const graph::Graph& graph) : graph_(graph) {}

    void run(const FrameOrders& orders);

    /// One of the plan's results. It is the last call's pointer if it has not been drawn since.
    ImagePtr read(std::size_t result, PixelFormat format);

private:
    struct Slot {
        std::unique_ptr<gl::Texture> texture;
        std::unique_ptr<gl::MeshTarget> mesh_target;
        std::unique_ptr<gl::Quad> quad;
        std::shared_ptr<gl::Program> program;
        ImagePtr read_back;
    };

    void adopt(std::shared_ptr<const graph::Plan> plan);
    void run(const Command& command);
    void draw(const Command& command, Slot& slot);

    const graph::Graph& graph_;
    std::shared_ptr<const graph::Plan> plan_;
    std::map<graph::ImageId, Slot> slots_;
    std::map<std::string, std::shared_ptr<gl::Program>> programs_;  ///< By source text.
};

}  // namespace retrofx::render
