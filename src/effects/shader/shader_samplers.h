#pragma once

#include <map>

#include "effects/effect.h"
#include "hosts/shader.h"

namespace retrofx::effects {

/// Decides what each of a hosted shader's samplers reads, and draws it when it is first asked for.
class ShaderSamplers {
public:
    /// `input` is nothing where the shader is a source. Warns of each sampler that is left unbound.
    ShaderSamplers(const Builder& builder, const hosts::Shader& shader,
                   const std::optional<Picture>& input);

    /// Whether a sampler, or the shader itself, gets the input.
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
