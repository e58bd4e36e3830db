#include "jobs/options/render_option.h"

#include "preset/overrides.h"
#include "preset/tables.h"

namespace retrofx::jobs {
namespace {

json::Value key_value(const RenderOption& option, const json::Value& value) {
    if (option.value_form == ValueForm::Json) return preset::parsed_if_json(value);
    if (option.value_form == ValueForm::Text) return value;
    return json::located(preset::escape_vars(value.text()), value.location);
}

}  // namespace

std::vector<const RenderOption*> options_for(OptionUsers user) {
    std::vector<const RenderOption*> options;
    for (const RenderOption& option : render_options()) {
        if ((option.users & user) != 0) options.push_back(&option);
    }
    return options;
}

const RenderOption* find_manifest_option(std::string_view key) {
    for (const RenderOption& option : render_options()) {
        if (option.key == key && (option.users & kManifestJob) != 0) return &option;
    }
    return nullptr;
}

void apply_option(const RenderOption& option, const json::Value& value, RenderRequest& request) {
    if (option.preset_key.empty()) {
        option.parse(value, request);
    } else {
        request.scene.preset.key_flags.push_back(
            {option.name(), option.preset_key, key_value(option, value)});
    }
    request.given[option.key].push_back(option.is_switch() ? "on" : value.text());
}

void precheck_option(const RenderOption& option, const json::Value& value,
                     const RenderRequest& request) {
    if (option.precheck != nullptr) {
        option.precheck(value, request);
    } else if (!option.preset_key.empty()) {
        preset::read_key(option.preset_key, key_value(option, value));
    }
}

}  // namespace retrofx::jobs
