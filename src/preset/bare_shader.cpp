#include "preset/bare_shader.h"

#include <algorithm>

#include "preset/overrides.h"
#include "preset/tables.h"

namespace retrofx::preset {
namespace {

constexpr int kMinOutputHeight = 960;  // The same minimum as in the built-in CRT presets.

/// The request that opens the shader file. --set may choose its host (the shader format), which
/// must be known before the other overrides can be interpreted.
hosts::Request file_request(const Request& request) {
    hosts::Request file{.path = request.folder / request.preset};
    for (const std::string& set : request.sets) {
        if (set.starts_with("host=") || set.starts_with("shader.host="))
            file.host = set.substr(set.find('=') + 1);
    }
    return file;
}

/// The assignment relative to the shader's object, or nothing if it sets a top-level preset key.
std::optional<std::string> shader_assignment(const std::string& set, const param::Table& params) {
    if (set.starts_with("shader.")) return set.substr(set.find('.') + 1);
    const std::string name = set.substr(0, set.find_first_of(".="));
    if (param::find(params, name) != nullptr && !set.starts_with("source.")) return "params." + set;
    if (param::find(preset_params(), name) != nullptr) return std::nullopt;
    return set;
}

json::Value document_for(const Request& request, const hosts::Shader& shader, bool is_effect) {
    const json::Value path = path_from_flag(request.preset, request.preset, request.folder);
    json::Value use = json::located(json::Object{}, path.location);
    use.set("type", std::string(effects::kShaderType));
    use.set("path", path);
    if (!is_effect) use.set("fit", "stretch");  // Fills any --size without letterboxing.

    json::Value document = json::located(json::Object{}, path.location);
    document.set(is_effect ? "effects" : "source", is_effect ? json::Array{use} : use);
    if (is_effect && shader.enlarges)
        document.set("size", json::Object{{"min_height", kMinOutputHeight}});
    return document;
}

}  // namespace

BareShader wrap_shader(const Request& request) {
    BareShader bare{.request = request};
    const hosts::Shader& shader = bare.shaders.open(file_request(request))->shader;
    const param::Table params = effects::params_of(shader);
    const auto gives_input = [&](const std::string& set) {
        return !shader_assignment(set, params) &&
               (set.starts_with("source=") || set.starts_with("source.path="));
    };
    const bool is_effect = request.input || std::ranges::any_of(request.sets, gives_input) ||
                           shader.reads_picture ||
                           std::ranges::any_of(shader.samplers, &hosts::Sampler::takes_input);

    bare.document = document_for(request, shader, is_effect);
    for (std::string& set : bare.request.sets) {
        if (const auto inner = shader_assignment(set, params))
            set = (is_effect ? "shader." : "source.") + *inner;
    }
    return bare;
}

}  // namespace retrofx::preset
