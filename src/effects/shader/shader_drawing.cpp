#include "effects/shader/shader_drawing.h"

#include <algorithm>

#include "effects/shader/shader_samplers.h"

namespace retrofx::effects {
namespace {

/// The frames that a shader has already run at frame 0. A loop's end fades to those frames.
FrameIndex head_start(const Clock& clock) {
    return clock.frames.begin == 0 ? clock.lead : 0;
}

/// The frame number, counted from the effect's start: shaders initialise their buffers in frame 0.
Signal frame_count(const Clock& clock) {
    return Signal::animated([clock](FrameIndex frame) {
        const FrameIndex now = frame < 0 ? frame : clock.story_frame(frame);
        return static_cast<double>(
            std::max<FrameIndex>(now + head_start(clock) - clock.frames.begin, 0));
    });
}

Signal seconds(const Clock& clock) {
    return Signal::animated([clock](FrameIndex frame) {
        return clock.footage_seconds_at(frame) + seconds_at(head_start(clock), clock.fps);
    });
}

void warn_of_input(const Builder& builder, const hosts::Shader& shader, bool has_input,
                   bool reads_input) {
    const auto is_given = [&](const char* key) { return builder[key].is_given; };
    if (!has_input && shader.reads_picture) {
        builder.warn(
            R"(this shader reads the picture, and a source has none; list it among "effects")");
    }
    if (has_input && !reads_input &&
        std::ranges::none_of(std::array{"mix", "from", "until"}, is_given)) {
        builder.warn("nothing in this shader reads the picture, so the input is not used");
    }
}

/// A transparent image, used as the input of a shader that is a source.
ImageId nothing(const Builder& builder, Size size) {
    return builder.graph().add_still("nothing", std::make_shared<const Image>(Image::cleared(size)),
                                     AlphaMode::Transparent);
}

}  // namespace

ImageId draw_shader(const Builder& builder, const ShaderUse& use, Size grid, Size output) {
    const hosts::Shader& shader = use.shader;
    const std::optional<Picture>& input = use.input;
    for (const std::string& warning : shader.warnings) builder.scene().warnings.push_back(warning);
    ShaderSamplers samplers(builder, use);
    warn_of_input(builder, shader, input.has_value(), samplers.reads_input());

    const Clock& clock = builder.clock();
    const hosts::HostContext host{
        .graph = builder.graph(),
        .label = use.label,
        .grid = grid,
        .output = output,
        .fps = clock.fps.value(),
        .seconds = seconds(clock),
        .frame = frame_count(clock),
        .seed = builder.shader_seed(),
        .has_picture = input.has_value(),
        .is_smooth = input && input->filter == Filter::Linear,
        .picture =
            [&](hosts::Resolution resolution) {
                if (input) return samplers.picture(resolution);
                return nothing(builder, resolution == hosts::Resolution::Grid ? grid : output);
            },
        .sampler = std::bind_front(&ShaderSamplers::bound, &samplers),
        .values = use.values,
        .signal = std::bind_front(&Clock::signal, clock),
        .warn = std::bind_front(&Builder::warn, &builder),
    };
    return shader.draw(host);
}

}  // namespace retrofx::effects
