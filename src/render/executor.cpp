#include "render/executor.h"

namespace retrofx::render {

void Executor::run(const FrameOrders& orders) {
    if (orders.plan != plan_) adopt(orders.plan);
    for (const Command& command : orders.commands) run(command);
}

void Executor::adopt(std::shared_ptr<const graph::Plan> plan) {
    plan_ = std::move(plan);
    std::map<graph::ImageId, Slot> kept;
    for (const graph::Step& step : plan_->steps) {
        Slot& slot = kept[step.image] = std::move(slots_[step.image]);
        if (!step.fragment.empty()) slot.program = context_.program(step.vertex, step.fragment);
    }
    slots_ = std::move(kept);
}

void Executor::run(const Command& command) {
    const graph::Node& node = graph_[command.step->image];
    Slot& slot = slots_.at(command.step->image);
    slot.read_back = nullptr;

    // The files of one sequence may differ in depth.
    const PixelFormat format = command.upload ? command.upload->format() : node.format;
    if (!slot.texture || slot.texture->format() != format) {
        slot.texture = std::make_unique<gl::Texture>(node.size, format);
    }
    if (command.upload) {
        slot.texture->upload(*command.upload);
        return;
    }

    if (const auto* history = std::get_if<graph::History>(&node.work)) {
        if (command.forgets) return slot.texture->clear();
        return slot.texture->copy_from(*slots_.at(history->source).texture);
    }
    draw(command, slot);
}

void Executor::draw(const Command& command, Slot& slot) {
    const auto& work = graph_[command.step->image].work;
    const auto* program = std::get_if<graph::Program>(&work);
    std::vector<const gl::Texture*> textures;
    std::vector<Sampling> samplings;
    for (const graph::ImageId input : command.step->textures) {
        gl::Texture& texture = *slots_.at(input).texture;
        if (program != nullptr) {
            samplings.push_back(program->textures[textures.size()].sampling);
            if (samplings.back().has_mipmaps) texture.make_mipmaps();
        }
        textures.push_back(&texture);
    }
    slot.program->use(textures, command.values);

    if (program != nullptr) {
        if (!slot.quad) slot.quad = std::make_unique<gl::Quad>(samplings);
        slot.quad->draw(*slot.texture);
    } else if (std::holds_alternative<graph::Mesh>(work)) {
        static_assert(sizeof(graph::Vertex) == gl::MeshTarget::kVertexBytes);
        if (!slot.mesh_target) slot.mesh_target = std::make_unique<gl::MeshTarget>(*slot.texture);
        slot.mesh_target->draw(std::as_bytes(std::span(command.triangles)), *slot.texture);
    } else {
        gl::fill(*slot.texture);
    }
}

ImagePtr Executor::read(std::size_t result, PixelFormat format) {
    Slot& slot = slots_.at(plan_->results.at(result));
    if (!slot.read_back) slot.read_back = std::make_shared<Image>(slot.texture->read(format));
    return slot.read_back;
}

}  // namespace retrofx::render
