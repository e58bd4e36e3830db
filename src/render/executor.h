#pragma once

#include <map>
#include <memory>
#include <optional>

#include "gl/context.h"
#include "gl/download.h"
#include "gl/loop_alarm.h"
#include "gl/program.h"
#include "gl/quad.h"
#include "gl/texture.h"
#include "render/device_profile.h"
#include "render/frame_scheduler.h"
#include "render/tiles/damage_tracker.h"
#include "render/tiles/yuv_copy.h"
#include "render/timings.h"

namespace retrofx::render {

/// Executes a FrameScheduler's command lists on the OpenGL device.
class Executor {
public:
    Executor(const gl::Context& context, const graph::Graph& graph, DeviceProfile profile)
        : context_(context), graph_(graph), profile_(profile) {}

    /// Throws a WorkError if the device cuts a pass's loops short.
    void run(const CommandList& commands);

    /// Reads back one of the plan's results. Returns the same pointer until it is redrawn.
    std::shared_ptr<gl::Download> read(std::size_t result, PixelFormat format);

    /// Like read(), but converts to YUV 4:2:0 on the CPU.
    std::shared_ptr<gl::Download> read_as_yuv(std::size_t result);

    /// The time spent compiling shaders and running passes.
    const Timings& timings() const { return timings_; }

private:
    struct Slot {
        std::unique_ptr<gl::Texture> texture;
        /// A packed pass that another pass reads draws here, and is then unpacked into `texture`.
        std::unique_ptr<gl::Texture> blocks;
        std::unique_ptr<gl::Quad> quad;
        std::shared_ptr<const gl::Program> program;
        std::unique_ptr<DamageTracker> damage_tracker;
        gl::Packing packing = gl::Packing::None;
        bool has_loop_alarm = false;
        TextureDiff diff;
        std::shared_ptr<gl::Download> read_back;
        std::optional<YuvCopy> yuv;

        gl::Texture& target() const { return blocks ? *blocks : *texture; }
    };

    void adopt(std::shared_ptr<const graph::Plan> plan);
    void compile(const graph::Pass& pass, Slot& slot);
    void run(const Command& command);
    std::optional<TileSet> tiles_to_redraw(const Command& command, Slot& slot);
    void fill_whole(const Command& command, Slot& slot);
    void use_program(const Command& command, const Slot& slot);

    const gl::Context& context_;
    const graph::Graph& graph_;
    DeviceProfile profile_;
    std::shared_ptr<const graph::Plan> plan_;
    std::map<graph::ImageId, Slot> slots_;
    std::optional<gl::LoopAlarm> loop_alarm_;
    Timings timings_;
};

}  // namespace retrofx::render
