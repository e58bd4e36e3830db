#pragma once

// The keys of the source and the effect "shader", whose file has the table for its "params".

#include <map>
#include <memory>

#include "hosts/open.h"
#include "param/scope.h"
#include "param/setting.h"

namespace retrofx::effects {

constexpr std::string_view kShaderType = "shader";
constexpr std::string_view kSamplerForms = R"(an image, a source, a chain or "input")";

param::Table shader_params();

/// Its values, and then its samplers.
param::Table params_of(const hosts::Shader& shader);

/// A sampler may be written as a source alone. This gives each the form that params_of() has.
json::Value with_samplers_in_full(json::Value params, const hosts::Shader& shader,
                                  param::Scope& scope);

/// Compiles each file once, however often a preset names it.
class Shaders {
public:
    const hosts::Shader& open(const hosts::Request& request);

    /// Also leaves the shader in the setting, for shader_of().
    const hosts::Shader& open_for(param::Setting& setting);

private:
    std::map<hosts::Request, std::shared_ptr<const hosts::Shader>> opened_;
};

const hosts::Shader& shader_of(const param::Setting& setting);

}  // namespace retrofx::effects
