#pragma once

#include <map>

#include "effects/effect.h"
#include "hosts/shader.h"

namespace retrofx::effects {

/// Decides what each sampler of a hosted shader reads, and draws that image on first use.
class ShaderSamplers {
public:
    /// `input` is nullopt if the shader is a source. Warns about each unbound sampler.
    ShaderSamplers(const Builder& builder, const hosts::Shader& shader,
                   const std::optional<Picture>& input);

    /// Whether the shader reads the input, directly or through a sampler.
    bool reads_input() const;

    ImageId picture(hosts::Resolution resolution);
    hosts::SamplerBinding bound(const std::string& name, hosts::Resolution resolution);

private:
    enum class Binding { Nothing, Input, Chain, File };

    Binding binding_of(const hosts::Sampler& sampler) const;
    ImageId drawn(const hosts::Sampler& sampler, hosts::Resolution resolution);
    ImageId at(const Picture& picture, hosts::Resolution resolution) const;

    const Builder& builder_;
    const hosts::Shader& shader_;
    std::optional<Picture> input_;
    std::map<std::string, Binding> bindings_;
    std::map<hosts::Resolution, ImageId> pictures_;
    std::map<std::string, ImageId> images_;
};

}  // namespace retrofx::effects
