#include "preset/bare_shader.h"

#include <algorithm>

#include "preset/overrides.h"
#include "preset/tables.h"

namespace retrofx::preset {
namespace {

constexpr int kRowsForFineDetail = 960;  // As the built-in tube looks have it.

std::string first_name(const std::string& assignment) {
    return assignment.substr(0, assignment.find_first_of(".="));
}

/// --set may choose how the file is read, which has to be known before the rest.
hosts::Request file_request(const Request& request) {
    hosts::Request file{.path = request.preset};
    for (std::string_view set : request.sets) {
        if (set.starts_with("shader.")) set.remove_prefix(set.find('.') + 1);
        const std::string_view value = set.substr(set.find('=') + 1);
        if (set.starts_with("host=")) file.host = value;
        if (set.starts_with("material=")) file.material = value;
    }
    return file;
}

}  // namespace

BareShader around_shader(const Request& request) {
    BareShader bare{.request = request};
    const hosts::Shader& shader = bare.shaders.open(file_request(request)).shader;
    const bool wants_input =
        shader.reads_picture || std::ranges::any_of(shader.samplers, &hosts::Sampler::takes_input);
    const bool has_input = request.input || std::ranges::any_of(request.sets, [](const auto& set) {
                               return set.starts_with("source=") || set.starts_with("source.path=");
                           });
    const bool is_effect = has_input || wants_input;

    const json::Value path = path_from_flag(request.preset, request.preset);
    json::Value use = json::located(json::Object{}, path.location);
    use.set("type", std::string(effects::kShaderType));
    use.set("path", path);
    bare.document = json::located(json::Object{}, path.location);
    bare.document.set(is_effect ? "effects" : "source", is_effect ? json::Array{use} : use);
    if (shader.enlarges && is_effect) {
        bare.document.set("size", json::Object{{"min_height", kRowsForFineDetail}});
    }

    const param::Table params = effects::params_of(shader);
    for (std::string& set : bare.request.sets) {
        const std::string name = first_name(set);
        const std::string target = is_effect ? "shader." : "source.";
        if (name == effects::kShaderType && set.starts_with(name + '.')) {
            set.replace(0, name.size() + 1, target);
        } else if (param::find(params, name) != nullptr) {
            set.insert(0, target + "params.");
        } else if (param::find(preset_params(), name) == nullptr) {
            set.insert(0, target);
        }
    }
    return bare;
}

}  // namespace retrofx::preset
