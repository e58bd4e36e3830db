#include "preset/preset.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/budget.h"
#include "base/strings.h"
#include "hosts/open.h"
#include "param/unknown_key.h"
#include "preset/bare_shader.h"
#include "preset/document.h"
#include "preset/loader.h"

namespace retrofx::preset {
namespace {

using json::Value;

bool sets_key(const Request& request, const std::string& key) {
    return std::ranges::any_of(request.sets,
                               [&](const std::string& set) { return set.starts_with(key + '='); });
}

Overrides overrides_of(const Request& request) {
    Overrides overrides;
    const auto add = [&](std::vector<std::string> path, const std::optional<std::string>& text) {
        if (!text) return;
        std::string flag = "--" + path.back();
        std::ranges::replace(flag, '_', '-');
        Value value = from_flag(flag, *text);
        overrides.add(std::move(path), std::move(value));
    };
    // These come first, so that --set source=... does not undo --grid.
    for (const std::string& assignment : request.sets) overrides.add(assignment);
    add({"source", "grid"}, request.grid);
    add({"source", "audio_track"}, request.audio_track);
    add({"fps"}, request.fps);
    add({"duration"}, request.duration);
    add({"seed"}, request.seed);
    add({"output", "quality"}, request.quality);
    return overrides;
}

std::vector<std::string> var_names(const Value& document) {
    std::vector<std::string> names;
    const Value* vars = document.find("vars");
    if (vars == nullptr || !vars->is_object()) return names;
    for (const json::Member& var : vars->members()) names.push_back(var.key);
    return names;
}

/// A var that only --set defines, and that nothing reads, is a typing mistake.
std::vector<std::string> check_unused_vars(const param::Scope& scope,
                                           const std::vector<std::string>& declared) {
    const std::set<std::string> is_declared(declared.begin(), declared.end());
    std::vector<std::string> warnings;
    for (const auto& [name, location] : scope.unused()) {
        if (!is_declared.contains(name)) {
            throw param::UnknownKey(location, fmt::format("the preset has no var {}{}", quote(name),
                                                          suggest(name, declared)));
        }
        warnings.push_back(location.prefix("nothing uses the var " + quote(name)));
    }
    return warnings;
}

/// It comes after loading, which is what tells the source's type from its file.
void apply_trim_flag(Preset& preset, const Value& trim) {
    param::Setting& source =
        *std::ranges::find(preset.settings.items(), "source", &param::Setting::name);
    if (source.type != "video" && source.type != "sequence") {
        preset.scene_trim = trim;
        return;
    }
    std::ranges::find(source.items(), "trim", &param::Setting::name)->data = trim;
    preset.is_source_trim_from_flag = true;
}

Preset load_document(Value document, const Request& request, effects::Shaders shaders = {}) {
    const Budget budget(document.location.prefix(""));
    const std::vector<std::string> declared = var_names(document);

    if (request.input) replace_source(document, path_from_flag("-i", *request.input));
    Overrides overrides = overrides_of(request);
    overrides.apply_to_root(document);
    if (document.find("source") == nullptr && request.lends_source) {
        document.set("source", json::Object{{"type", "test_card"}});
    }

    Loader loader(overrides, std::move(shaders));
    param::Scope scope;
    Preset preset{.settings = loader.read_root(std::move(document), scope)};
    overrides.check_all_applied();
    if (!preset.settings["source"].has_value()) {
        throw InputError(fmt::format(R"(the preset {} has no "source"; give it one with -i FILE)",
                                     quote(request.preset)));
    }

    preset.is_duration_from_flag = request.sets_duration();
    preset.is_source_trim_from_flag = sets_key(request, "source.trim");
    if (request.trim) apply_trim_flag(preset, from_flag("--trim", *request.trim));
    preset.warnings = check_unused_vars(scope, declared);
    if (request.input) preset.warnings.clear();  // The source that was replaced may have used them.
    return preset;
}

}  // namespace

bool Request::sets_duration() const {
    return duration || sets_key(*this, "duration");
}

Preset load(const Request& request) {
    if (!names_file(request.preset)) return load_document(read_builtin(request.preset), request);
    if (hosts::is_shader(request.preset)) {
        BareShader bare = around_shader(request);
        return load_document(std::move(bare.document), bare.request, std::move(bare.shaders));
    }
    return load_document(read_file(request.preset), request);
}

}  // namespace retrofx::preset
