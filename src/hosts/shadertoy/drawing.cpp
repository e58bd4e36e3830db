#include "hosts/shadertoy/drawing.h"

#include <algorithm>
#include <tuple>

#include "hosts/passes.h"

namespace retrofx::hosts::shadertoy {
namespace {

using graph::ImageId;
using graph::Signal;

constexpr Size kKeyboardSize{256, 3};
constexpr Size kSoundSize{512, 2};
constexpr double kSampleRate = 44100;

/// Keys and sound are in the red channel. Row 1 of sound is the wave, which rests at a half.
ImageId add_silence(const Setup& setup, Medium medium) {
    Image image = Image::cleared(medium == Medium::Sound ? kSoundSize : kKeyboardSize);
    for (int y = 0; y < image.size().height; ++y) {
        for (std::size_t x = 0; x < image.row_bytes(); x += 4) {
            image.row(y)[x] = medium == Medium::Sound && y == 1 ? 128 : 0;
            image.row(y)[x + 3] = 255;
        }
    }
    return setup.graph.add_still(setup.label, std::make_shared<const Image>(std::move(image)),
                                 graph::Content::Data);
}

ImageId decoded(const Setup& setup, ImageId image) {
    return setup.graph.add({
        .label = setup.label,
        .size = setup.graph[image].size,
        .content = graph::Content::Data,
        .format = PixelFormat::RgbaHalf,
        .work = graph::Stage{.shader = "hosts/shadertoy_decode.glsl",
                             .inputs = {{"input", image, graph::Access::Texture}},
                             .texelwise = true},
    });
}

class Drawing {
public:
    explicit Drawing(const Setup& setup) : setup_(setup) {}

    ImageId add(const Pass& pass, PixelFormat format) {
        std::map<std::string, graph::Texture> textures;
        for (const std::string& name : pass.program.samplers) {
            textures[name] = texture(pass.plugs.at(name));
        }
        const auto resolution = [&](std::size_t channel) {
            const std::string name = channel_name(channel);
            if (textures.contains(name)) return setup_.graph[textures[name].image].size;
            const Medium medium = pass.plugs.at(name).channel.medium;
            if (medium == Medium::Keyboard) return kKeyboardSize;
            return medium == Medium::Sound ? kSoundSize : setup_.output;
        };
        const auto value = [&](const Value& each) {
            return each.name == "iChannelResolution" ? as_vec3(resolution(each.element))
                                                     : uniform(each.name);
        };
        return add_program(
            setup_, setup_.output, format,
            pass.program.bound(value, [&](const std::string& name) { return textures[name]; }));
    }

    void add_buffer(std::size_t index, const Pass& pass) {
        const ImageId drawn = add(pass, PixelFormat::RgbaFloat);
        if (buffers_.contains(index)) setup_.graph.keep_for_next_frame(buffers_[index], drawn);
        buffers_[index] = drawn;
    }

private:
    static Signal as_vec3(Size size) { return Vec4{1.0 * size.width, 1.0 * size.height, 1}; }

    Signal uniform(const std::string& name) const {
        if (name == "iResolution") return as_vec3(setup_.output);
        if (name == "iTime" || name == "iChannelTime") return setup_.seconds;
        if (name == "iTimeDelta") return 1 / setup_.fps;
        if (name == "iFrameRate") return setup_.fps;
        if (name == "iFrame") return setup_.frame;
        if (name == "iMouse") return setup_.value(name);
        if (name == "iSampleRate") return kSampleRate;
        if (name != "iDate") return {};
        // JavaScript counts months from 0.
        return derive(
            [](Vec4 date) {
                return Vec4{date[0], date[1] - 1, date[2], date[3]};
            },
            date_at(setup_.seconds));
    }

    graph::Texture texture(const Plug& plug) {
        const Channel& channel = plug.channel;
        if (!plug.sampler.name.empty()) return bound(plug);
        if (channel.medium != Medium::Buffer) {
            return {add_silence(setup_, channel.medium), channel.sampling};
        }
        if (!buffers_.contains(channel.buffer)) {
            buffers_[channel.buffer] = add_feedback(setup_, setup_.output, PixelFormat::RgbaFloat);
        }
        return {buffers_[channel.buffer], channel.sampling};
    }

    graph::Texture bound(const Plug& plug) {
        const Channel& channel = plug.channel;
        const Bound given = setup_.sampler(plug.sampler.name, Fineness::Output);
        const auto [place, is_new] =
            prepared_.try_emplace({plug.sampler.name, channel.flips, channel.is_srgb});
        ImageId& image = place->second;
        if (is_new) {
            image = given.image ? *given.image : solid(setup_, {0, 0, 0, 1});
            const bool is_picture = !setup_.values[plug.sampler.name]["source"].has_value();
            if (given.image && is_picture) image = over_black(setup_, image);
            if (channel.flips) image = flipped(setup_, image);
            if (channel.is_srgb) image = decoded(setup_, image);
        }
        // Tabs that share a sampler each keep their own settings, unless the user gave some.
        return {image, given.sampling == plug.sampler.sampling ? channel.sampling : given.sampling};
    }

    const Setup& setup_;
    /// What each holds by now: the last frame's image, until it has been drawn in this one.
    std::map<std::size_t, ImageId> buffers_;
    std::map<std::tuple<std::string, bool, bool>, ImageId> prepared_;
};

}  // namespace

ImageId draw(const Passes& passes, const Setup& setup) {
    Drawing drawing(setup);
    const auto& [last, image] = *passes.rbegin();
    for (const auto& [index, pass] : passes) {
        if (index != last) drawing.add_buffer(index, pass);
    }
    return finished(setup, drawing.add(image, PixelFormat::Rgba8), Alpha::Ignored,
                    Rows::BottomFirst);
}

}  // namespace retrofx::hosts::shadertoy
