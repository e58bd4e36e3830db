#include "render/executor.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/stopwatch.h"
#include "base/strings.h"

namespace retrofx::render {
namespace {

[[noreturn]] void fail_on_loops(const std::vector<std::string>& labels) {
    std::vector<std::string> names;
    names.reserve(labels.size());
    for (const std::string& label : labels) names.push_back(quote(label));
    throw WorkError(fmt::format(
        "the loops of {} were cut short: llvmpipe allows one pass 65,535 iterations for a pixel; "
        "{}lower the counts of steps or the radius, or render on a GPU",
        join(names, " and "),
        labels.size() > 1 ? "give each effect its own pass with --no-fuse, " : ""));
}

/// Copies the redrawn tiles, or else all, into a texture that can be sampled. Returns the whole
/// image if it was read.
ImagePtr unpack(const gl::Texture& blocks, const std::optional<TileSet>& some, gl::Texture& plain) {
    if (!some) {
        auto image = std::make_shared<const Image>(blocks.read(PixelFormat::Rgba8));
        plain.upload(*image);
        return image;
    }
    for (const auto& [corner, size] : some->runs()) {
        plain.upload(blocks.read(PixelFormat::Rgba8, corner, size), corner);
    }
    return nullptr;
}

}  // namespace

void Executor::run(const CommandList& commands) {
    if (commands.plan != plan_) adopt(commands.plan);
    for (const Command& command : commands.commands) run(command);
}

void Executor::adopt(std::shared_ptr<const graph::Plan> plan) {
    const auto start = Stopwatch::Clock::now();
    plan_ = std::move(plan);
    std::map<graph::ImageId, Slot> kept;
    for (const graph::Pass& pass : plan_->passes) {
        Slot& slot = kept[pass.image] = std::move(slots_[pass.image]);
        const graph::Node& node = graph_[pass.image];
        const bool packs = pass.can_pack && pass.is_animated && profile_.min_packed_px &&
                           node.size.area() >= *profile_.min_packed_px;
        slot.packing = packs ? gl::Packing::Blocks : gl::Packing::None;
        slot.blocks = packs && pass.is_read
                          ? std::make_unique<gl::Texture>(node.size, node.format, slot.packing)
                          : nullptr;
        if (!pass.fragment.empty()) compile(pass, slot);
        if (profile_.tile_patience_px && std::holds_alternative<graph::Stage>(node.work)) {
            slot.damage_tracker = std::make_unique<DamageTracker>(
                context_, pass, node.size, slot.packing, *profile_.tile_patience_px);
        }
    }
    slots_ = std::move(kept);
    timings_.compile += Stopwatch::seconds_since(start);
}

void Executor::compile(const graph::Pass& pass, Slot& slot) {
    slot.has_loop_alarm =
        !pass.long_loops.empty() && gl::LoopAlarm::is_needed_on(context_.device());
    if (!slot.has_loop_alarm) {
        slot.program = context_.program(pass.vertex, fragment_of(pass, slot.packing));
        return;
    }
    if (!loop_alarm_) loop_alarm_.emplace();
    slot.program = context_.program(gl::LoopAlarm::added_to(pass.vertex),
                                    gl::LoopAlarm::added_to(pass.fragment));
}

void Executor::run(const Command& command) {
    const auto start = Stopwatch::Clock::now();
    const graph::Node& node = graph_[command.pass->image];
    Slot& slot = slots_.at(command.pass->image);

    const std::optional<TileSet> some = tiles_to_redraw(command, slot);
    if (some) {
        use_program(command, slot);
        for (const auto& [side_px, corners] : some->squares()) {
            gl::fill_squares(slot.target(), corners, side_px);
        }
    } else {
        fill_whole(command, slot);
    }
    if (slot.has_loop_alarm && loop_alarm_->has_rung()) fail_on_loops(command.pass->long_loops);
    const double share = some ? some->share() : 1;
    if (share > 0) {
        slot.read_back = nullptr;
        slot.diff.note_write(slot.blocks ? unpack(*slot.blocks, some, *slot.texture)
                                         : command.upload);
        if (slot.yuv) slot.yuv->note_redraw(some.value_or(TileSet::all_of(node.size)));
    }

    PassTiming timing{command.pass->label, node.size, 1, share};
    if (profile_.frames_in_flight == 0) {
        gl::wait_for_drawing();
        timing.seconds = Stopwatch::seconds_since(start);
    }
    timings_.add(timing);
}

std::optional<TileSet> Executor::tiles_to_redraw(const Command& command, Slot& slot) {
    if (!slot.damage_tracker) return std::nullopt;
    std::vector<DamageTracker::Input> inputs;
    for (const graph::ImageId image : command.pass->textures) {
        Slot& input = slots_.at(image);
        inputs.push_back({input.texture.get(), &input.diff});
    }
    return slot.damage_tracker->pick(inputs, command.values);
}

void Executor::fill_whole(const Command& command, Slot& slot) {
    const graph::Node& node = graph_[command.pass->image];
    // The files of an image sequence may differ in bit depth.
    const PixelFormat format = command.upload ? command.upload->format() : node.format;
    const gl::Packing packing = slot.blocks ? gl::Packing::None : slot.packing;
    if (!slot.texture || slot.texture->format() != format || slot.texture->packing() != packing) {
        slot.texture = std::make_unique<gl::Texture>(node.size, format, packing);
    }
    if (command.upload) return slot.texture->upload(*command.upload);
    if (const auto* history = std::get_if<graph::History>(&node.work)) {
        if (command.clears_history) return slot.texture->clear();
        return slot.texture->copy_from(*slots_.at(history->source).texture);
    }

    use_program(command, slot);
    if (const auto* program = std::get_if<graph::Program>(&node.work)) {
        if (!slot.quad) {
            std::vector<Sampling> samplings(program->textures.size());
            std::ranges::transform(program->textures, samplings.begin(), &graph::Texture::sampling);
            slot.quad = std::make_unique<gl::Quad>(samplings);
        }
        slot.quad->draw(*slot.texture);
    } else {
        gl::fill(slot.target());
    }
}

void Executor::use_program(const Command& command, const Slot& slot) {
    const auto* program = std::get_if<graph::Program>(&graph_[command.pass->image].work);
    std::vector<const gl::Texture*> textures;
    for (const graph::ImageId input : command.pass->textures) {
        gl::Texture& texture = *slots_.at(input).texture;
        if (program != nullptr && program->textures[textures.size()].sampling.has_mipmaps) {
            texture.make_mipmaps();
        }
        textures.push_back(&texture);
    }
    slot.program->use(textures, command.values);
}

std::shared_ptr<gl::Download> Executor::read(std::size_t result, PixelFormat format) {
    Slot& slot = slots_.at(plan_->results.at(result));
    if (slot.read_back) return slot.read_back;
    // A synchronous read copies the frame once, where a pixel buffer would copy it twice.
    slot.read_back =
        profile_.frames_in_flight == 0
            ? std::make_shared<gl::Download>(std::make_shared<Image>(slot.texture->read(format)))
            : std::make_shared<gl::Download>(*slot.texture, format);
    return slot.read_back;
}

std::shared_ptr<gl::Download> Executor::read_as_yuv(std::size_t result) {
    Slot& slot = slots_.at(plan_->results.at(result));
    YuvCopy& copy = slot.yuv ? *slot.yuv : slot.yuv.emplace(slot.texture->size());
    return std::make_shared<gl::Download>(copy.read(*slot.texture));
}

}  // namespace retrofx::render
