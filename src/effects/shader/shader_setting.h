#pragma once

// The keys of the "shader" source and effect. The shader's file defines the keys of "params".

#include <map>
#include <memory>

#include "hosts/open.h"
#include "param/scope.h"
#include "param/setting.h"

namespace retrofx::effects {

constexpr std::string_view kShaderType = "shader";
constexpr std::string_view kSamplerForms = R"(an image, a source, a chain or "input")";

param::Table shader_params();

/// The table for "params": the shader's values, followed by its samplers.
param::Table params_of(const hosts::Shader& shader);

/// Expands each sampler that is written as a bare source into the form that params_of() expects.
json::Value with_samplers_in_full(json::Value params, const hosts::Shader& shader,
                                  param::Scope& scope);

/// A cache that compiles each shader file once, however often a preset names it.
class Shaders {
public:
    const hosts::Shader& open(const hosts::Request& request);

    /// Opens the setting's shader and stores it in the setting, for shader_of().
    const hosts::Shader& open_for(param::Setting& setting);

private:
    std::map<hosts::Request, std::shared_ptr<const hosts::Shader>> opened_;
};

const hosts::Shader& shader_of(const param::Setting& setting);

}  // namespace retrofx::effects
