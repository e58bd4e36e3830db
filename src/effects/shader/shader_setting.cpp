#include "effects/shader/shader_setting.h"

#include "effects/chain/chain.h"

namespace retrofx::effects {
namespace {

using Shared = std::shared_ptr<const hosts::Shader>;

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

}  // namespace

param::Table shader_params() {
    return {
        param::path("path", "The shader's file, or a Godot material's.").required(),
        param::custom("params", "an object", R"({"type": ["object", "string"]})",
                      "Values for its uniforms, and images or chains for its samplers. `retrofx "
                      "describe FILE` lists them."),
        open_choice("host", hosts::host_names(),
                    "Its format. Left out, it is detected from the file."),
        open_choice("resolution", {"output", "grid"},
                    "The resolution of its input and its result. `grid` is like a "
                    "low-resolution viewport. Left out, its format decides."),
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

json::Value with_samplers_in_full(json::Value params, const hosts::Shader& shader,
                                  param::Scope& scope) {
    for (const hosts::Sampler& sampler : shader.samplers) {
        if (json::Value* written = params.find(sampler.name)) *written = in_full(*written, scope);
    }
    return params;
}

const hosts::Shader& Shaders::open(const hosts::Request& request) {
    Shared& opened = opened_[request];
    if (!opened) opened = std::make_shared<const hosts::Shader>(hosts::open(request));
    return *opened;
}

const hosts::Shader& Shaders::open_for(param::Setting& setting) {
    const auto text = [&](std::string_view key) {
        return setting[key].has_value() ? setting[key].text() : "";
    };
    const hosts::Request request{text("path"), text("host"), text("material")};
    setting["path"].location.blame([&] { open(request); });
    setting.opened = opened_.at(request);
    return *opened_.at(request);
}

const hosts::Shader& shader_of(const param::Setting& setting) {
    return *std::any_cast<const Shared&>(setting.opened);
}

}  // namespace retrofx::effects
