#include "preset/preset.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/strings.h"
#include "preset/document.h"
#include "preset/loader.h"

namespace retrofx::preset {
namespace {

using json::Value;

/// A path that is typed is a path, whatever it holds: no var is put into it.
std::string with_vars_escaped(std::string text) {
    for (std::size_t at = text.find("${"); at != std::string::npos; at = text.find("${", at + 3)) {
        text.insert(at, 1, '$');
    }
    return text;
}

Overrides overrides_of(const Request& request) {
    Overrides overrides;
    const auto add = [&](std::vector<std::string> path, const std::optional<std::string>& text) {
        if (!text) return;
        Value value = from_flag("--" + path.back(), *text);
        overrides.add(std::move(path), std::move(value));
    };
    // These come first, so that --set source=... does not undo --trim or --grid.
    for (const std::string& assignment : request.sets) overrides.add(assignment);
    add({"source", "trim"}, request.trim);
    add({"source", "grid"}, request.grid);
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
    std::vector<std::string> warnings;
    for (const auto& [name, location] : scope.unused()) {
        if (std::ranges::count(declared, name) == 0) {
            location.fail(
                fmt::format("the preset has no var {}{}", quote(name), suggest(name, declared)));
        }
        warnings.push_back(location.prefix("nothing uses the var " + quote(name)));
    }
    return warnings;
}

}  // namespace

Preset load(const Request& request) {
    const bool is_file = names_file(request.preset);
    Value document = is_file ? read_file(request.preset) : read_builtin(request.preset);
    const std::vector<std::string> declared = var_names(document);

    if (request.input) replace_source(document, from_flag("-i", with_vars_escaped(*request.input)));
    Overrides overrides = overrides_of(request);
    overrides.apply_to_root(document);
    if (document.find("source") == nullptr && request.lends_source) {
        document.set("source", json::Object{{"type", "test_card"}});
    }

    Loader loader(overrides);
    param::Scope scope;
    Preset preset{.settings = loader.read_root(std::move(document), scope)};
    overrides.check_all_applied();
    if (!preset.settings["source"].has_value()) {
        throw InputError(fmt::format(R"(the preset {} has no "source"; give it one with -i FILE)",
                                     quote(request.preset)));
    }

    preset.warnings = check_unused_vars(scope, declared);
    if (request.input) preset.warnings.clear();  // The source that was replaced may have used them.
    preset.files_read = loader.included_files();
    if (is_file) preset.files_read.insert(request.preset);
    return preset;
}

}  // namespace retrofx::preset
