#pragma once

// The keys of the "shader" source and effect. The shader's file defines the keys of "params".

#include <map>
#include <memory>

#include "effects/entry_reader.h"
#include "hosts/open.h"
#include "param/setting.h"

namespace retrofx::effects {

constexpr std::string_view kShaderType = "shader";
constexpr std::string_view kSamplerForms = R"(an image, a source, a chain or "input")";

param::Table shader_params();

/// The table for "params": the shader's values, followed by its samplers.
param::Table params_of(const hosts::Shader& shader);

/// The Entry::read hook of the source and the effect.
param::Setting read_shader(EntryReader& reader, const WrittenEntry& written);

/// Opens the file of a setting that has shader_params(), and reads `values` as its "params".
void open_shader_file(EntryReader& reader, param::Setting& setting, const json::Value& values,
                      param::Scope& values_scope);

/// The shader of a setting that read_shader() returned.
const hosts::Shader& shader_of(const param::Setting& setting);

/// A compiled shader, as its setting holds it.
struct ShaderFile : param::ParamFile {
    explicit ShaderFile(const hosts::Request& request) : shader(hosts::open(request)) {}

    param::Table params() const override { return params_of(shader); }

    hosts::Shader shader;
};

/// A cache that compiles each shader file once, however often a preset names it.
class Shaders {
public:
    std::shared_ptr<const ShaderFile> open(const hosts::Request& request);

private:
    std::map<hosts::Request, std::shared_ptr<const ShaderFile>> opened_;
};

}  // namespace retrofx::effects
