#pragma once

#include <map>

#include "effects/shader/shader_drawing.h"

namespace retrofx::effects {

/// Decides what each sampler of a hosted shader reads, and draws that image on first use.
class ShaderSamplers {
public:
    /// Warns about each unbound sampler. `use` must outlive this.
    ShaderSamplers(const Builder& builder, const ShaderUse& use);

    /// Whether the shader reads the input, directly or through a sampler.
    bool reads_input() const;

    ImageId picture(hosts::Resolution resolution);
    hosts::SamplerBinding bound(const std::string& name, hosts::Resolution resolution);

private:
    enum class Binding { Nothing, Given, Input, Chain, File };

    Binding binding_of(const hosts::Sampler& sampler) const;
    ImageId drawn(const hosts::Sampler& sampler, hosts::Resolution resolution);
    ImageId at(const Picture& picture, hosts::Resolution resolution) const;

    const Builder& builder_;
    const hosts::Shader& shader_;
    const param::Setting& values_;
    std::optional<Picture> input_;
    std::map<std::string, ImageId> given_;
    std::map<std::string, Binding> bindings_;
    std::map<hosts::Resolution, ImageId> pictures_;
    std::map<std::string, ImageId> images_;
};

}  // namespace retrofx::effects
