#include "preset/preset.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/budget.h"
#include "base/limits.h"
#include "base/strings.h"
#include "effects/catalog.h"
#include "hosts/open.h"
#include "io/input_file.h"
#include "json/write.h"
#include "param/unknown_key.h"
#include "preset/bare_shader.h"
#include "preset/document.h"
#include "preset/input_source.h"
#include "preset/loader.h"

namespace retrofx::preset {
namespace {

using json::Value;

bool sets_key(const Request& request, const std::string& key) {
    return std::ranges::any_of(request.sets,
                               [&](const std::string& set) { return set.starts_with(key + '='); });
}

std::string flag_of_set(const Request& request, std::size_t index) {
    return index + request.varied_sets < request.sets.size() ? "--set" : "--vary";
}

/// The flags that change the preset, as they were typed.
std::string flags_of(const Request& request) {
    std::vector<std::string> flags;
    if (request.input) flags.push_back("-i " + *request.input);
    if (request.trim) flags.push_back("--trim " + request.trim->text());
    for (const auto& [flag, key, value] : request.key_flags) {
        // Encoder settings cannot cause an error elsewhere in the preset.
        if (key.starts_with("output.")) continue;
        flags.push_back(flag + ' ' + (value.is_text() ? value.text() : json::to_line(value)));
    }
    for (std::size_t i = 0; i < request.sets.size(); ++i) {
        flags.push_back(flag_of_set(request, i) + ' ' + request.sets[i]);
    }
    // quote() truncates a long value and escapes control characters.
    const std::string quoted = quote(join(flags, " "));
    return quoted.substr(1, quoted.size() - 2);
}

/// Adds the names of the chains that `value` references directly.
void collect_chains(const Value& value, const Value& chains, std::set<std::string>& names) {
    if (value.is_array()) {
        for (const Value& item : value.items()) collect_chains(item, chains, names);
    }
    if (!value.is_object()) return;
    for (const json::Member& member : value.members()) collect_chains(member.value, chains, names);

    const Value* type = value.find("type");
    const Value* name = value.find("name");
    if (type == nullptr || !type->is_text() || type->text() != "chain") return;
    if (name == nullptr || !name->is_text()) return;
    // A name that contains a var could refer to any chain.
    const bool has_var = name->text().find("${") != std::string::npos;
    for (const json::Member& chain : chains.members()) {
        if (has_var || chain.key == name->text()) names.insert(chain.key);
    }
}

/// The chains that the document's source references, directly or through other chains.
std::set<std::string> chains_of_source(const Value& document) {
    const Value* source = document.find("source");
    const Value* chains = document.find("chains");
    std::set<std::string> names;
    if (source == nullptr || chains == nullptr || !chains->is_object()) return names;
    collect_chains(*source, *chains, names);
    for (int depth = 0; depth < limits::kIncludeDepth; ++depth) {
        for (const json::Member& chain : chains->members()) {
            if (names.contains(chain.key)) collect_chains(chain.value, *chains, names);
        }
    }
    return names;
}

Overrides overrides_of(const Request& request, bool places_input) {
    Overrides overrides(request.folder);
    // --set is applied first, so that --set source=... does not undo --grid.
    for (std::size_t i = 0; i < request.sets.size(); ++i) {
        overrides.add_assignment(flag_of_set(request, i), request.sets[i]);
    }
    for (const KeyFlag& flag : request.key_flags) {
        std::vector<std::string_view> path = split(flag.key, '.');
        if (places_input && path.front() == "source") path.front() = "input";
        overrides.add({path.begin(), path.end()}, flag.value);
    }
    return overrides;
}

Value input_of(const Request& request, const std::string& input) {
    const json::Location& given = request.input_location;
    Value path = path_from_flag(given.origin ? given.origin->name : "-i", input, request.folder);
    path.location.line = given.line;
    path.location.column = given.column;
    return path;
}

std::vector<std::string> var_names(const Value& document) {
    std::vector<std::string> names;
    const Value* vars = document.find("vars");
    if (vars == nullptr || !vars->is_object()) return names;
    for (const json::Member& var : vars->members()) names.push_back(var.key);
    return names;
}

/// Returns a warning for each unused var. An unused var that only --set defines is a typo, and
/// throws.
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

/// Runs after loading, because the loader detects the source's type from its file.
void apply_trim_flag(Preset& preset, const Value& trim, bool places_input) {
    param::Setting& source = preset.settings["source"];
    if (places_input || !effects::plays_footage(source.type)) {
        preset.scene_trim = trim;
        return;
    }
    source["trim"].data = trim;
    preset.is_source_trim_from_flag = true;
}

Preset load_document(Value document, const Request& request, effects::Shaders shaders = {}) {
    const Budget budget(document.location.prefix(""));
    const std::vector<std::string> declared = var_names(document);

    const bool places = places_input(document) && document.find("source") != nullptr;
    const bool replaces_source = (request.input && !places) || sets_key(request, "source");
    std::set<std::string> old_chains;
    if (replaces_source) old_chains = chains_of_source(document);

    if (request.input) {
        const Value path = input_of(request, *request.input);
        const effects::SourceSpec* claiming =
            effects::source_claiming(request.input_path().value_or(""));
        // Subtitles alone would render, but as an almost empty picture.
        if (claiming != nullptr && claiming->entry.name == "subtitles")
            path.location.fail(
                quote(*request.input) +
                " is a subtitle file; give it to --subtitles, and the footage to -i");
        replace_input(document, path);
        if (!places) replace_source(document, path, claiming);
    } else if (request.lends_source && document.find("input") == nullptr) {
        replace_input(document, from_flag("-i", std::string(kBuiltinPrefix) + "harbor.mp4"));
    }
    Overrides overrides = overrides_of(request, places);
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

    if (request.input && places && !loader.has_read_input()) {
        throw InputError(
            fmt::format(R"(-i is not used: no source of the preset {} has the type "input")",
                        quote(request.preset)));
    }

    preset.is_duration_from_flag = request.sets_duration();
    preset.is_source_trim_from_flag = sets_key(request, "source.trim");
    if (request.trim) apply_trim_flag(preset, *request.trim, places);
    preset.warnings = check_unused_vars(scope, declared);
    if (replaces_source) preset.warnings.clear();  // The old source may have used them.
    for (param::Setting& chain : preset.settings["chains"].items()) {
        if (old_chains.contains(chain.name)) chain.is_given = false;
    }
    return preset;
}

Preset load_builtin(const Request& request) try {
    Preset preset = load_document(read_builtin(request.preset, request.folder), request);
    preset.flags = flags_of(request);
    return preset;
} catch (const InputError& error) {
    blame_flags_for_builtin(error, flags_of(request));
    throw;
}

}  // namespace

void blame_flags_for_builtin(const InputError& error, const std::string& flags) {
    const std::string_view message = error.what();
    const std::string_view place = message.substr(0, message.find(": "));
    // "builtin:crt:4:13" is a line, and "builtin:harbor.mp4" a file.
    if (flags.empty() || !place.starts_with(kBuiltinPrefix) || split(place, ':').size() != 4)
        return;
    throw InputError(flags + std::string(message.substr(place.size())));
}

std::optional<std::filesystem::path> Request::preset_file() const {
    if (!names_file(preset, folder)) return std::nullopt;
    return folder / preset;
}

std::optional<std::filesystem::path> Request::input_path() const {
    if (!input || input->starts_with(kBuiltinPrefix)) return input;
    return folder / *input;
}

bool Request::has_flag_for(std::string_view key) const {
    return std::ranges::count(key_flags, key, &KeyFlag::key) > 0;
}

bool Request::sets_duration() const {
    return has_flag_for("duration") || sets_key(*this, "duration");
}

Preset load(const Request& request) {
    const std::optional<std::filesystem::path> file = request.preset_file();
    if (!file) return load_builtin(request);
    if (hosts::is_shader(*file)) {
        BareShader bare = wrap_shader(request);
        return load_document(std::move(bare.document), bare.request, std::move(bare.shaders));
    }
    return load_document(read_file(*file), request);
}

}  // namespace retrofx::preset
