#include "effects/shader/shader_setting.h"

#include <algorithm>

#include "effects/chain/chain.h"

namespace retrofx::effects {
namespace {

/// A choice with no default.
param::Spec open_choice(std::string name, std::vector<std::string> choices, std::string help) {
    param::Spec spec = param::choice(std::move(name), std::move(choices), std::move(help));
    spec.initial = {};
    return spec;
}

param::Table sampler_params() {
    param::Table chain = Chain::params();
    chain.front().is_required = false;
    return chain + param::Table{
                       param::flag("input", false, "Takes the picture in place of a source."),
                       open_choice("filter", {"nearest", "linear", "mipmap"}, ""),
                       open_choice("wrap", {"clamp", "repeat", "mirror", "border"}, ""),
                   };
}

bool is_text(const json::Value* value, std::string_view text) {
    return value != nullptr && value->is_text() && value->text() == text;
}

json::Value in_full(json::Value written, param::Scope& scope) {
    const json::Value& value = scope.resolve(written).value;
    if (value.is_text() || value.find("type") != nullptr || value.find("path") != nullptr) {
        json::Value source = is_text(&value, "input") ? value : written;
        written = json::located(json::Object{}, source.location);
        // Move the sampler's keys out of the source. The filter "sharp" is valid only on a source.
        for (const char* key : {"filter", "wrap", "effects"}) {
            if (source.find(key) == nullptr || is_text(source.find(key), "sharp")) continue;
            written.set(key, *source.find(key));
            source.erase(key);
        }
        written.set("source", std::move(source));
    }
    if (is_text(written.find("source"), "input")) {
        written.erase("source");
        written.set("input", json::located(true, written.location));
    }
    return written;
}

/// Expands each sampler that is written as a bare source into the form that params_of() expects.
json::Value with_samplers_in_full(json::Value params, const hosts::Shader& shader,
                                  param::Scope& scope) {
    for (const hosts::Sampler& sampler : shader.samplers) {
        if (json::Value* written = params.find(sampler.name)) *written = in_full(*written, scope);
    }
    return params;
}

hosts::Request request_of(const param::Setting& setting) {
    const auto text = [&](std::string_view key) {
        return setting[key].has_value() ? setting[key].text() : "";
    };
    return {text("path"), text("host"), text("material")};
}

}  // namespace

param::Table shader_params() {
    return {
        param::path("path", "The shader's file, or a Godot material's.").required(),
        param::custom("params", "an object", R"({"type": ["object", "string"]})",
                      "Values for its uniforms, and images or chains for its samplers. `retrofx "
                      "describe FILE` lists them."),
        open_choice("host", hosts::host_names(),
                    "The shader's format. By default it is detected from the file."),
        open_choice("resolution", {"output", "grid"},
                    "The resolution of its input and its result. `grid` is like a "
                    "low-resolution viewport. The default depends on the format."),
        param::path("material", "A Godot .tres file, whose values replace the shader's defaults."),
    };
}

param::Table params_of(const hosts::Shader& shader) {
    param::Table table = shader.values;
    for (const hosts::Sampler& sampler : shader.samplers) {
        table.push_back(param::object(sampler.name, sampler_params(), sampler.help));
        table.back().forms = kSamplerForms;
    }
    return table;
}

param::Setting read_shader(EntryReader& reader, const WrittenEntry& written) {
    // The shader file declares its own parameters, so "params" is read after it is opened.
    json::Value object = written.object;
    const json::Value* given = written.object.find("params");
    const json::Value values =
        given != nullptr ? *given : json::located(json::Object{}, object.location);
    object.erase("params");
    param::Setting setting = reader.read_typed(written.table, written.type, object, written.scope);
    open_shader_file(reader, setting, values, written.scope);
    return setting;
}

void open_shader_file(EntryReader& reader, param::Setting& setting, const json::Value& values,
                      param::Scope& values_scope) {
    setting.file =
        setting["path"].location.blame([&] { return reader.shaders().open(request_of(setting)); });

    const auto [params, scope] = values_scope.resolve(values);
    param::Setting& checked = setting["params"];
    checked = reader.read_object(setting.file->params(), setting["path"].path().filename(),
                                 with_samplers_in_full(params, shader_of(setting), scope), scope);
    checked.name = "params";
}

const hosts::Shader& shader_of(const param::Setting& setting) {
    return dynamic_cast<const ShaderFile&>(*setting.file).shader;
}

std::shared_ptr<const ShaderFile> Shaders::open(const hosts::Request& request) {
    std::shared_ptr<const ShaderFile>& file = opened_[request];
    if (!file) file = std::make_shared<const ShaderFile>(request);
    return file;
}

}  // namespace retrofx::effects
