#include "preset/loader.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/limits.h"
#include "effects/catalog.h"
#include "effects/chain/chain.h"
#include "effects/chain/include_params.h"
#include "effects/shader/shader_setting.h"
#include "hosts/open.h"
#include "json/cost.h"
#include "media/read/probe.h"
#include "media/read/sequence.h"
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

std::string source_type_of(const std::filesystem::path& path) {
    if (media::names_sequence(path)) return "sequence";
    if (hosts::has_shader_extension(path)) return std::string(effects::kShaderType);
    return media::probe(path).is_still ? "image" : "video";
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
    if (source.find("type") == nullptr && source.find("path") != nullptr) {
        const Setting path = read(param::path("", ""), "path", *source.find("path"), scope);
        source.set("type", path.location.blame([&] { return source_type_of(path.path()); }));
    }

    const auto entries = source_entries();
    const effects::Entry& entry = *entries[read_type(names_of(entries), "source", source, scope)];
    if (entry.name == effects::kIncludeType) return read_include(source, scope, Role::Source);
    const param::Table table = entry.params + effects::common_source_params();
    if (entry.name == effects::kShaderType) return read_shader(source, scope, table);
    return read_typed(table, entry.name, source, scope);
}

Setting Loader::read_effect(const Value& written, Scope& written_scope) {
    const auto [object, scope] = written_scope.resolve(written);
    count_effect(object);
    const auto entries = effect_entries();
    const effects::Entry& entry = *entries[read_type(names_of(entries), "effect", object, scope)];
    const param::Table table = entry.params + effects::common_effect_params();
    Setting effect = &entry == &include_entry() ? read_include(object, scope, Role::Effect)
                     : entry.name == effects::kShaderType
                         ? read_shader(object, scope, table)
                         : read_typed(table, entry.name, object, scope);
    if (effect["id"].has_value()) claim_id(effect["id"]);
    return effect;
}

Setting Loader::read_shader(Value object, Scope& scope, const param::Table& table) {
    // The shader file declares its own parameters, so "params" is read after it is opened.
    const Value* given = object.find("params");
    const Value written =
        given != nullptr ? *given : json::located(json::Object{}, object.location);
    object.erase("params");
    Setting shader = read_typed(table, std::string(effects::kShaderType), object, scope);
    const hosts::Shader& opened = shaders_.open_for(shader);

    const auto [params, params_scope] = scope.resolve(written);
    Setting& checked = *std::ranges::find(shader.items(), "params", &Setting::name);
    checked =
        read_object(effects::params_of(opened), shader["path"].path().filename(),
                    effects::with_samplers_in_full(params, opened, params_scope), params_scope);
    checked.name = "params";
    return shader;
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

    Value document = name.has_value()
                         ? name.location.blame([&] { return read_builtin(name.text()); })
                         : path.location.blame([&] { return read_file(path.path()); });
    if (std::ranges::count(include_stack_, identity_of(document), &OpenPreset::identity) > 0) {
        include.fail(quote(document.location.origin->name) + " includes itself");
    }
    return document;
}

Setting Loader::read_include(Value object, Scope& scope, Role role) {
    json::spend_on(object);
    json::Object passed = take_vars(object);
    const param::Table& common =
        role == Role::Source ? effects::common_source_params() : effects::common_effect_params();
    Setting include =
        read_typed(effects::include_params() + common, include_entry().name, object, scope);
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
        inner.define(var.key, std::move(var.value), scope);
    }

    // A preset included as an effect does not use its source, so that file need not exist.
    if (role == Role::Effect) document.erase("source");
    overrides_.apply_to_include(document);
    include_stack_.push_back({identity_of(document)});
    include.items().push_back(read_object(preset_params(), "", document, inner));
    include.items().back().name = effects::kIncluded;
    include_stack_.pop_back();
    return include;
}

}  // namespace retrofx::preset
