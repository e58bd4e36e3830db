#pragma once

#include <map>
#include <optional>
#include <string>

#include "effects/effect.h"
#include "hosts/shader.h"

namespace retrofx::effects {

/// One use of a hosted shader.
struct ShaderUse {
    const hosts::Shader& shader;
    const param::Setting&
        values;  ///< A member for each value, and each sampler that is not `given`.
    std::string label;
    std::optional<Picture> input;          ///< Unset if the shader is a source.
    std::map<std::string, ImageId> given;  ///< Samplers that the caller binds.
};

ImageId draw_shader(const Builder& builder, const ShaderUse& use, Size grid, Size output);

}  // namespace retrofx::effects
