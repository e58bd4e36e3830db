#include "preset/loader.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/limits.h"
#include "effects/catalog.h"
#include "effects/chain/include_params.h"
#include "effects/sources/footage/input.h"
#include "json/cost.h"
#include "param/unknown_key.h"
#include "preset/document.h"
#include "preset/tables.h"

namespace retrofx::preset {
namespace {

using json::Value;
using param::Scope;
using param::Setting;

/// Removes and returns "vars". Their values are validated only where they are used.
json::Object take_vars(Value& object) {
    const Value* vars = object.find("vars");
    if (vars == nullptr) return {};
    if (!vars->is_object()) vars->fail_expecting("vars", "an object of names and values");
    json::Object members = vars->members();
    for (const json::Member& var : members) {
        if (param::is_identifier(var.key)) continue;
        var.location.fail(fmt::format(
            "{} cannot name a var: use letters, digits and _, and no digit first", quote(var.key)));
    }
    object.erase("vars");
    return members;
}

void define_own_vars(Value& document, Scope& scope) {
    for (json::Member& var : take_vars(document))
        scope.define(var.key, std::move(var.value), scope);
}

std::vector<std::string> names_of(const std::vector<const effects::Entry*>& entries) {
    std::vector<std::string> names;
    names.reserve(entries.size());
    for (const effects::Entry* entry : entries) names.push_back(entry->name);
    return names;
}

/// Sets the "type" of a source that has only a path.
void detect_type(Value& source, const std::filesystem::path& path) {
    const effects::SourceSpec& spec = effects::source_for(path);
    source.set("type", spec.entry.name);
    std::ranges::find(source.members(), "path", &json::Member::key)->key = spec.path_key;
    // A look asks for these on any input, and a file that is not footage has none to find.
    for (const char* key : {"crop", "grid"}) {
        const Value* given = source.find(key);
        const bool is_auto = given != nullptr && given->is_text() && given->text() == "auto";
        if (is_auto && param::find(spec.entry.params, key) == nullptr) source.erase(key);
    }
}

/// A key that detects include cycles: the canonical path, or a built-in preset's name.
std::string identity_of(const Value& document) {
    std::error_code no_file;
    const std::string& name = document.location.origin->name;
    const std::filesystem::path real = std::filesystem::canonical(name, no_file);
    return no_file ? name : real.string();
}

}  // namespace

Setting Loader::read_root(Value document, Scope& scope) {
    include_stack_.push_back({identity_of(document)});
    define_own_vars(document, scope);
    input_.take_from(document, scope);
    for (const std::string key : {"crop", "grid", "trim"}) {
        if (const Value* misplaced = document.find(key)) {
            misplaced->location.fail(fmt::format(
                R"("{0}" is a key of the source, as in "source": {{"path": ..., "{0}": ...}})",
                key));
        }
    }
    return read_object(preset_params(), "", document, scope);
}

Setting Loader::read_chain_part(const param::Spec& spec, const Value& value, Scope& scope) {
    if (spec.kind == param::Kind::Source) return read_source(value, scope);
    Setting::Children effects;
    for (const Value& effect : value.items()) effects.push_back(read_effect(effect, scope));
    return {.data = std::move(effects)};
}

Setting Loader::read_source(const Value& written, Scope& scope) {
    Value source = written;
    if (written.is_text()) {
        source = json::located(json::Object{{"path", written, written.location}}, written.location);
    }
    if (const Value* type = source.find("type");
        type != nullptr && type->is_text() && scope.interpolate(*type) == effects::kInputType) {
        source = input_.resolved(source);
    }
    if (source.find("type") == nullptr && source.find("path") != nullptr) {
        const Setting path = read(param::path("", ""), "path", *source.find("path"), scope);
        path.location.blame([&] { detect_type(source, path.path()); });
    }

    const auto entries = source_entries();
    const effects::Entry& entry = *entries[read_type(names_of(entries), "source", source, scope)];
    for (const std::string key : {"crop", "grid"}) {
        const Value* given = source.find(key);
        if (given == nullptr || param::find(entry.params, key) != nullptr) continue;
        throw param::UnknownKey(
            given->location,
            fmt::format(
                "{} needs an image, a video, a sequence or a sprite sheet as the source, not {}",
                quote(key), quote(entry.name)));
    }
    return read_entry(entry, effects::common_source_params(), source, scope);
}

Setting Loader::read_effect(const Value& written, Scope& written_scope) {
    const auto [object, scope] = written_scope.resolve(written);
    count_effect(object);
    const auto entries = effect_entries();
    const effects::Entry& entry = *entries[read_type(names_of(entries), "effect", object, scope)];
    Setting effect = read_entry(entry, effects::common_effect_params(), object, scope);
    if (effect["id"].has_value()) claim_id(effect["id"]);
    return effect;
}

Setting Loader::read_entry(const effects::Entry& entry, const param::Table& common,
                           const Value& object, Scope& scope) {
    const param::Table table = entry.params + common;
    return entry.read ? entry.read(*this, {entry.name, table, object, scope})
                      : read_typed(table, entry.name, object, scope);
}

void Loader::count_effect(const Value& object) {
    if (++effect_count_ > limits::kEffects) {
        object.location.fail(
            fmt::format("there are more effects than the limit of {}, counting "
                        "those that are included",
                        limits::kEffects));
    }
}

void Loader::claim_id(const Setting& id) {
    const std::string& name = id.text();
    if (name == "source" || name == "vars" || name == "output") {
        id.fail(fmt::format("{} cannot be an id, since --set uses it for the preset's own key",
                            quote(name)));
    }
    if (name.empty() || name.find_first_of(".=") != std::string::npos) {
        id.fail(R"(an id cannot be empty, or hold "." or "=")");
    }
    if (!include_stack_.back().ids.insert(name).second) {
        id.fail(fmt::format("another effect already has the id {}", quote(name)));
    }
}

Value Loader::open_include(const Setting& include) {
    const Setting& name = include["name"];
    const Setting& path = include["path"];
    if (name.has_value() == path.has_value()) {
        include.fail(R"(an included preset needs either "name", for a built-in one, or "path")");
    }
    if (std::ssize(include_stack_) > limits::kIncludeDepth) {
        include.fail(
            fmt::format("presets include each other more than {} deep", limits::kIncludeDepth));
    }

    Value document =
        name.has_value()
            ? name.location.blame([&] { return read_builtin(name.text(), overrides_.folder()); })
            : path.location.blame([&] { return read_file(path.path()); });
    if (std::ranges::count(include_stack_, identity_of(document), &OpenPreset::identity) > 0) {
        include.fail(quote(document.location.origin->name) + " includes itself");
    }
    return document;
}

Setting Loader::read_include(const effects::WrittenEntry& written, Role role) {
    Value object = written.object;
    json::spend_on(object);
    json::Object passed = take_vars(object);
    Setting include = read_typed(written.table, written.type, object, written.scope);
    if (role == Role::Source) count_effect(object);
    Value document = open_include(include);

    Scope inner;
    define_own_vars(document, inner);
    for (json::Member& var : passed) {
        if (!inner.has(var.key)) {
            throw param::UnknownKey(
                var.location, fmt::format("{} has no var {}{}", document.location.origin->name,
                                          quote(var.key), suggest(var.key, inner.names())));
        }
        inner.define(var.key, std::move(var.value), written.scope);
    }

    // A preset included as an effect does not use its source, so that file need not exist.
    if (role == Role::Effect) document.erase("source");
    overrides_.apply_to_include(document);
    input_.take_from(document, inner);
    include_stack_.push_back({identity_of(document)});
    include.items().push_back(read_object(preset_params(), "", document, inner));
    include.items().back().name = effects::kIncluded;
    include_stack_.pop_back();
    return include;
}

}  // namespace retrofx::preset
