#include "hosts/slang/draw.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/limits.h"
#include "hosts/passes.h"
#include "hosts/slang/formats.h"
#include "io/input_file.h"

namespace retrofx::hosts::slang {
namespace {

using graph::ImageId;
using graph::Signal;
using Kind = ImageName::Kind;

/// The columns of the matrix that takes 0..1 to -1..1.
constexpr std::array<Vec4, 4> kMvp{{{2, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 2, 0}, {-1, -1, 0, 1}}};

Vec4 with_reciprocals(Size size) {
    return {1.0 * size.width, 1.0 * size.height, 1.0 / size.width, 1.0 / size.height};
}

int scaled(const Scale& scale, int source, int viewport) {
    constexpr double kFarTooLarge = 1e9;
    const int unit = scale.unit == Scale::Of::Source     ? source
                     : scale.unit == Scale::Of::Viewport ? viewport
                                                         : 1;
    // Use float, so that halves round as they do in RetroArch.
    const float length =
        static_cast<float>(unit) * static_cast<float>(std::min(scale.factor, kFarTooLarge));
    return static_cast<int>(std::clamp<double>(std::round(length), 1, kFarTooLarge));
}

/// A pass and its render target.
struct Target {
    const Pass* pass = nullptr;
    Size size;
    PixelFormat format = PixelFormat::Rgba8;
    /// BottomFirst emulates RetroArch's window, where gl_FragCoord starts at the bottom.
    Rows rows = Rows::TopFirst;
    ImageId output{};
    std::optional<ImageId> feedback;
};

class Drawing {
public:
    Drawing(const Chain& chain, const HostContext& host) : chain_(chain), host_(host) {
        for (const Pass& pass : chain.passes) targets_.push_back(target_for(pass));
        if (targets_.back().size != host.output) targets_.push_back(window_for(chain.stretch));
    }

    ImageId draw() {
        for (std::size_t i = 0; i < targets_.size(); ++i) {
            if (!chain_.samples({Kind::Feedback, i})) continue;
            targets_[i].feedback = add_feedback(host_, targets_[i].size, targets_[i].format);
        }
        for (Target& target : targets_) {
            const Pass& pass = *target.pass;
            graph::Program program = pass.program->compiled.bound(
                [&](const Value& value) { return signal_for(value, target); },
                [&](const std::string& name) { return texture(pass.samplers.at(name)); });
            target.output = add_program(host_, target.size, target.format, std::move(program));
            if (target.feedback) host_.graph.keep_for_next_frame(*target.feedback, target.output);
        }
        return finished(host_, targets_.back().output, Alpha::Ignored, targets_.back().rows);
    }

private:
    Target window_for(const Pass& pass) const {
        return {.pass = &pass, .size = host_.output, .rows = Rows::BottomFirst};
    }

    Target target_for(const Pass& pass) const {
        const PassSettings& settings = pass.settings;
        if (&pass == &chain_.passes.back() && !settings.scale) {
            Target window = window_for(pass);
            if (chain_.samples({Kind::Feedback, targets_.size()})) window.rows = Rows::TopFirst;
            return window;
        }
        const Size source = targets_.empty() ? host_.grid : targets_.back().size;
        const auto [across, down] = settings.scale.value_or(std::array<Scale, 2>{});
        const Size size{scaled(across, source.width, host_.output.width),
                        scaled(down, source.height, host_.output.height)};
        if (!limits::allows(size)) {
            settings.named_at.fail(fmt::format(
                "from a source of {}, this pass would be {}, which is beyond the limit for a "
                "picture",
                to_string(host_.grid), to_string(size)));
        }
        return {&pass, size, pass.format()};
    }

    ImageId original(std::size_t frames_ago) {
        if (originals_.empty()) {
            originals_.push_back(over_black(host_, host_.picture(Resolution::Grid)));
        }
        while (originals_.size() <= frames_ago) {
            originals_.push_back(delayed(host_, originals_.back()));
        }
        return originals_[frames_ago];
    }

    graph::Texture look_up_texture(std::size_t index) {
        if (!look_ups_.contains(index)) {
            const LookUpTexture& texture = chain_.textures[index];
            const param::Setting& written = host_.values[texture.name];
            const bool is_replaced = written["source"].has_value() || written["input"].flag();
            if (!is_replaced && !input_exists(texture.file)) {
                texture.named_at.fail("there is no image " + quote(texture.file.string()));
            }
            const SamplerBinding bound = host_.sampler(texture.name, Resolution::Grid);
            look_ups_[index] = {bound.image ? *bound.image : solid(host_, {}), bound.sampling};
        }
        return look_ups_[index];
    }

    /// The filter and wrap mode in a pass's settings.
    Sampling sampling_of(const Target& reader) const {
        const PassSettings& settings = reader.pass->settings;
        return {.is_linear = settings.is_linear.value_or(host_.is_smooth), .wrap = settings.wrap};
    }

    bool has_mipmaps(std::size_t pass) const {
        return pass + 1 < targets_.size() && targets_[pass + 1].pass->settings.has_mipmaps;
    }

    /// As in RetroArch, one fixed pass sets an image's filter and wrap mode for all of its readers.
    graph::Texture texture(ImageName name) {
        if (name.kind == Kind::LookUp) return look_up_texture(name.index);
        if (name.kind == Kind::Original) return {original(name.index), sampling_of(targets_[0])};

        const Target& drawn = targets_[name.index];
        const bool is_feedback = name.kind == Kind::Feedback;
        const std::size_t sampling_pass = is_feedback ? name.index : name.index + 1;
        Sampling sampling = sampling_of(targets_[sampling_pass]);
        sampling.has_mipmaps = has_mipmaps(name.index);
        // RetroArch takes this from that pass's output, not from its input.
        sampling.blends_levels = has_mipmaps(sampling_pass);
        if (is_integer_format(drawn.format)) sampling = {.wrap = sampling.wrap};
        return {is_feedback ? *drawn.feedback : drawn.output, sampling};
    }

    Size size_of(ImageName name) {
        if (name.kind == Kind::Original) return host_.grid;
        if (name.kind != Kind::LookUp) return targets_[name.index].size;
        const ImageId image = look_up_texture(name.index).image;
        return host_.graph[image].size;
    }

    Signal frame_count(double period) const {
        if (period == 0) return host_.frame;
        return derive([period](double frame) { return std::fmod(frame, period); }, host_.frame);
    }

    Signal builtin(Builtin which, std::size_t column, const Target& target) const {
        constexpr double kMicroseconds = 1e6;
        switch (which) {
            case Builtin::Mvp: return column < kMvp.size() ? kMvp[column] : Vec4{};
            case Builtin::YSign: return target.rows == Rows::BottomFirst ? -1.0 : 1.0;
            case Builtin::ViewportSize: return with_reciprocals(host_.output);
            case Builtin::FrameCount: return frame_count(target.pass->settings.frame_count_mod);
            case Builtin::FrameTimeDelta: return std::round(kMicroseconds / host_.fps);
            case Builtin::Fps: return host_.fps;
            case Builtin::Aspect: break;
        }
        return 1.0 * host_.grid.width / host_.grid.height;
    }

    Signal signal_for(const Value& value, const Target& target) {
        const Meaning& meaning = target.pass->uniforms.at(value.name);
        if (const auto* constant = std::get_if<double>(&meaning)) return *constant;
        if (const auto* size = std::get_if<SizeOf>(&meaning)) {
            return with_reciprocals(size_of(size->image));
        }
        if (const auto* which = std::get_if<Builtin>(&meaning)) {
            return builtin(*which, value.element, target);
        }
        return host_.value(value.name);
    }

    const Chain& chain_;
    const HostContext& host_;
    std::vector<Target> targets_;
    std::vector<ImageId> originals_;  ///< Indexed by age in frames.
    std::map<std::size_t, graph::Texture> look_ups_;
};

}  // namespace

ImageId draw(const Chain& chain, const HostContext& host) {
    return Drawing(chain, host).draw();
}

}  // namespace retrofx::hosts::slang
