#include "hosts/shadertoy/drawing.h"

#include <algorithm>
#include <tuple>

#include "hosts/passes.h"

namespace retrofx::hosts::shadertoy {
namespace {

using graph::ImageId;
using graph::Signal;

constexpr Size kKeyboardSize{256, 3};
constexpr Size kAudioSize{512, 2};
constexpr double kSampleRate = 44100;

/// Keyboard and audio data are in the red channel. Audio row 1 is the waveform; silence is 0.5.
ImageId add_silence(const HostContext& host, Medium medium) {
    Image image = Image::cleared(medium == Medium::Audio ? kAudioSize : kKeyboardSize);
    for (int y = 0; y < image.size().height; ++y) {
        for (std::size_t x = 0; x < image.row_bytes(); x += 4) {
            image.row(y)[x] = medium == Medium::Audio && y == 1 ? 128 : 0;
            image.row(y)[x + 3] = 255;
        }
    }
    return host.graph.add_still(host.label, std::make_shared<const Image>(std::move(image)),
                                graph::AlphaMode::Data);
}

ImageId decoded(const HostContext& host, ImageId image) {
    return host.graph.add({
        .label = host.label,
        .size = host.graph[image].size,
        .alpha_mode = graph::AlphaMode::Data,
        .format = PixelFormat::RgbaHalf,
        .work = graph::Stage{.shader = "hosts/shadertoy_decode.glsl",
                             .inputs = {{"input", image, graph::Access::Texture}},
                             .texelwise = true},
    });
}

class Drawing {
public:
    explicit Drawing(const HostContext& host) : host_(host) {}

    ImageId add(const Pass& pass, PixelFormat format) {
        std::map<std::string, graph::Texture> textures;
        for (const std::string& name : pass.program.samplers) {
            textures[name] = texture(pass.bindings.at(name));
        }
        const auto resolution = [&](std::size_t channel) {
            const std::string name = channel_name(channel);
            if (textures.contains(name)) return host_.graph[textures[name].image].size;
            const Medium medium = pass.bindings.at(name).channel.medium;
            if (medium == Medium::Keyboard) return kKeyboardSize;
            return medium == Medium::Audio ? kAudioSize : host_.output;
        };
        const auto value = [&](const Value& each) {
            return each.name == "iChannelResolution" ? as_vec3(resolution(each.element))
                                                     : uniform(each.name);
        };
        return add_program(
            host_, host_.output, format,
            pass.program.bound(value, [&](const std::string& name) { return textures[name]; }));
    }

    void add_buffer(std::size_t index, const Pass& pass) {
        const ImageId drawn = add(pass, PixelFormat::RgbaFloat);
        if (buffers_.contains(index)) host_.graph.keep_for_next_frame(buffers_[index], drawn);
        buffers_[index] = drawn;
    }

private:
    static Signal as_vec3(Size size) { return Vec4{1.0 * size.width, 1.0 * size.height, 1}; }

    Signal uniform(const std::string& name) const {
        if (name == "iResolution") return as_vec3(host_.output);
        if (name == "iTime" || name == "iChannelTime") return host_.seconds;
        if (name == "iTimeDelta") return 1 / host_.fps;
        if (name == "iFrameRate") return host_.fps;
        if (name == "iFrame") return host_.frame;
        if (name == "iMouse") return host_.value(name);
        if (name == "iSampleRate") return kSampleRate;
        if (name != "iDate") return {};
        // JavaScript counts months from 0.
        return derive(
            [](Vec4 date) {
                return Vec4{date[0], date[1] - 1, date[2], date[3]};
            },
            date_at(host_.seconds));
    }

    graph::Texture texture(const ChannelBinding& binding) {
        const Channel& channel = binding.channel;
        if (!binding.sampler.name.empty()) return bound(binding);
        if (channel.medium != Medium::Buffer) {
            return {add_silence(host_, channel.medium), channel.sampling};
        }
        if (!buffers_.contains(channel.buffer)) {
            buffers_[channel.buffer] = add_feedback(host_, host_.output, PixelFormat::RgbaFloat);
        }
        return {buffers_[channel.buffer], channel.sampling};
    }

    graph::Texture bound(const ChannelBinding& binding) {
        const Channel& channel = binding.channel;
        const SamplerBinding given = host_.sampler(binding.sampler.name, Resolution::Output);
        const auto [place, is_new] =
            prepared_.try_emplace({binding.sampler.name, channel.flips, channel.is_srgb});
        ImageId& image = place->second;
        if (is_new) {
            image = given.image ? *given.image : solid(host_, {0, 0, 0, 1});
            const bool is_picture = !host_.values[binding.sampler.name]["source"].has_value();
            if (given.image && is_picture) image = over_black(host_, image);
            if (channel.flips) image = flipped(host_, image);
            if (channel.is_srgb) image = decoded(host_, image);
        }
        // Tabs that share a sampler keep their own filter and wrap mode, unless the user overrides
        // them.
        return {image,
                given.sampling == binding.sampler.sampling ? channel.sampling : given.sampling};
    }

    const HostContext& host_;
    /// Each buffer's current image: the previous frame's, until the buffer is drawn in this frame.
    std::map<std::size_t, ImageId> buffers_;
    std::map<std::tuple<std::string, bool, bool>, ImageId> prepared_;
};

}  // namespace

ImageId draw(const Passes& passes, const HostContext& host) {
    Drawing drawing(host);
    const auto& [last, image] = *passes.rbegin();
    for (const auto& [index, pass] : passes) {
        if (index != last) drawing.add_buffer(index, pass);
    }
    return finished(host, drawing.add(image, PixelFormat::Rgba8), Alpha::Ignored,
                    Rows::BottomFirst);
}

}  // namespace retrofx::hosts::shadertoy
