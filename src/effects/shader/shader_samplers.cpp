#include "effects/shader/shader_samplers.h"

#include <algorithm>

#include <fmt/core.h>

#include "effects/chain/chain.h"
#include "effects/chain/effect_list.h"
#include "media/read/image/still.h"

namespace retrofx::effects {
namespace {

using hosts::Resolution;
using param::Setting;

Sampling sampling_of(const Setting& written, Sampling sampling) {
    if (written["filter"].has_value()) {
        sampling.is_linear = written["filter"].text() != "nearest";
        sampling.has_mipmaps = written["filter"].text() == "mipmap";
    }
    if (written["wrap"].has_value()) {
        const std::string& name = written["wrap"].text();
        sampling.wrap = name == "repeat"   ? Wrap::Repeat
                        : name == "mirror" ? Wrap::Mirror
                        : name == "border" ? Wrap::Border
                                           : Wrap::Clamp;
    }
    return sampling;
}

}  // namespace

ShaderSamplers::ShaderSamplers(const Builder& builder, const ShaderUse& use)
    : builder_(builder),
      shader_(use.shader),
      values_(use.values),
      input_(use.input),
      given_(use.given) {
    for (const hosts::Sampler& sampler : shader_.samplers)
        bindings_[sampler.name] = binding_of(sampler);
    for (const hosts::Sampler& sampler : shader_.samplers) {
        Binding& binding = bindings_[sampler.name];
        if (binding != Binding::Nothing || sampler.has_own_image) continue;
        if (input_ && !reads_input()) {
            binding = Binding::Input;
        } else if (!sampler.is_optional) {
            builder.warn(fmt::format(
                "the sampler {} is unbound; give it an image in \"params\" or with --set",
                quote(sampler.name)));
        }
    }
}

ShaderSamplers::Binding ShaderSamplers::binding_of(const hosts::Sampler& sampler) const {
    if (given_.contains(sampler.name)) return Binding::Given;
    const Setting& written = values_[sampler.name];
    const bool has_source = written["source"].has_value();
    if (written["input"].flag() && has_source)
        written.fail(R"("input" cannot be used with a "source")");
    if (written["input"].flag() && !input_) written.fail("a shader that is a source has no input");
    for (const char* key : {"size", "camera"}) {
        if (!has_source && written[key].is_given)
            written[key].fail(quote(key) + R"( needs a "source")");
    }

    if (has_source) return Binding::Chain;
    if (written["input"].flag()) return Binding::Input;
    if (!sampler.file.empty()) return Binding::File;
    return sampler.takes_input && input_ ? Binding::Input : Binding::Nothing;
}

bool ShaderSamplers::reads_input() const {
    return shader_.reads_picture || !given_.empty() ||
           std::ranges::any_of(bindings_,
                               [](const auto& each) { return each.second == Binding::Input; });
}

ImageId ShaderSamplers::at(const Picture& picture, Resolution resolution) const {
    if (resolution == Resolution::Grid) return builder_.at_grid(picture).image;
    if (resolution == Resolution::Output) return builder_.at_output(picture).image;
    return builder_.at_most_output(picture).image;
}

ImageId ShaderSamplers::picture(Resolution resolution) {
    if (!pictures_.contains(resolution)) pictures_[resolution] = at(*input_, resolution);
    return pictures_[resolution];
}

ImageId ShaderSamplers::drawn(const hosts::Sampler& sampler, Resolution resolution) {
    const Setting& written = values_[sampler.name];
    const Seed seed = hash_text(builder_.seed(), sampler.name);
    const Binding binding = bindings_.at(sampler.name);
    if (binding == Binding::Chain) {
        // As in the real hosts, a texture's colour profile is not applied.
        Canvas canvas = builder_.canvas();
        canvas.is_data = true;
        const Chain chain(written, canvas, builder_.scene());
        return builder_
            .at_output(chain.draw(builder_.scene(), builder_.clock(), seed, chain.size()))
            .image;
    }
    if (binding == Binding::Input) {
        return at(apply_effects(written["effects"].items(), *input_, builder_.context(), seed),
                  resolution);
    }

    const auto image = std::make_shared<const Image>(builder_["path"].location.blame(
        [&] { return media::read_still(sampler.file, media::ProfileUse::Ignore); }));
    const Picture still{builder_.graph().add_still("image", image, AlphaMode::Transparent),
                        image->size(), image->size()};
    return apply_effects(written["effects"].items(), still, builder_.context(), seed).image;
}

hosts::SamplerBinding ShaderSamplers::bound(const std::string& name, Resolution resolution) {
    const hosts::Sampler& sampler =
        *std::ranges::find(shader_.samplers, name, &hosts::Sampler::name);
    if (given_.contains(name)) return {given_.at(name), sampler.sampling};
    const Setting& written = values_[name];
    hosts::SamplerBinding bound{.sampling = sampling_of(written, sampler.sampling)};
    const Binding binding = bindings_.at(name);
    if (binding == Binding::Input && written["effects"].items().empty()) {
        bound.image = picture(resolution);
    } else if (binding != Binding::Nothing) {
        if (!images_.contains(name)) images_[name] = drawn(sampler, resolution);
        bound.image = images_[name];
    }
    return bound;
}

}  // namespace retrofx::effects
