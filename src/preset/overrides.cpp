#include "preset/overrides.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <optional>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "base/limits.h"
#include "base/strings.h"
#include "effects/catalog.h"
#include "io/utf8.h"
#include "json/parse.h"
#include "param/unknown_key.h"
#include "preset/tables.h"

namespace retrofx::preset {
namespace {

using json::Value;

void relocate(Value& value, const json::Location& location) {
    value.location = location;
    if (value.is_array()) {
        for (Value& item : value.items()) relocate(item, location);
    } else if (value.is_object()) {
        for (json::Member& member : value.members()) {
            member.location = location;
            relocate(member.value, location);
        }
    }
}

void collect_effects(Value& value, std::vector<Value*>& effects) {
    if (value.is_array()) {
        for (Value& item : value.items()) collect_effects(item, effects);
    } else if (value.is_object()) {
        for (json::Member& member : value.members()) {
            if (member.key == "effects" && member.value.is_array()) {
                for (Value& effect : member.value.items()) effects.push_back(&effect);
            }
            collect_effects(member.value, effects);
        }
    }
}

/// The --set path from `value` to `target`, with a dot after each key, or nothing if `target` is
/// not inside `value`.
std::optional<std::string> path_to(const Value& value, const Value& target) {
    if (&value == &target) return "";
    for (std::size_t i = 0; value.is_array() && i < value.items().size(); ++i) {
        if (const auto rest = path_to(value.items()[i], target))
            return fmt::format("{}.{}", i, *rest);
    }
    if (!value.is_object()) return std::nullopt;
    for (const json::Member& member : value.members()) {
        if (const auto rest = path_to(member.value, target)) return member.key + '.' + *rest;
    }
    return std::nullopt;
}

std::string text_at(const Value& object, std::string_view key) {
    const Value* value = object.find(key);
    return value != nullptr && value->is_text() ? value->text() : "";
}

/// The catalogue entry for an object's "type", or null.
const effects::Entry* entry_of(const Value& object) {
    const std::string type = text_at(object, "type");
    if (const auto* effect = effects::find_in(effects::effect_catalog(), type))
        return &effect->entry;
    const auto* source = effects::find_in(effects::source_catalog(), type);
    return source != nullptr ? &source->entry : nullptr;
}

/// The names other than its id by which --set can address an effect: its type, and any alias.
std::vector<std::string> names_by_kind(const Value& effect) {
    const effects::Entry* entry = entry_of(effect);
    if (entry == nullptr || entry->alias_key.empty()) return {text_at(effect, "type")};
    return {entry->name, text_at(effect, entry->alias_key)};
}

Value& item_at(Value& list, const std::string& key, const json::Location& flag) {
    const double index = parse_number(key).value_or(-1);
    if (index < 0 || index >= static_cast<double>(list.items().size()) ||
        index != std::floor(index)) {
        throw param::UnknownKey(
            flag, fmt::format("{} is not an index in a list of {}; indexes start at 0", quote(key),
                              list.items().size()));
    }
    return list.items()[static_cast<std::size_t>(index)];
}

/// Whether `key` belongs in the entry's extra parameters: "shader.gain" is short for
/// "shader.params.gain".
bool is_extra_param(const effects::Entry& entry, const std::string& key) {
    return !entry.extra_params_key.empty() && key != "type" &&
           param::find(
               entry.params + effects::common_effect_params() + effects::common_source_params(),
               key) == nullptr;
}

void assign(Value& holder, std::span<const std::string> path, const Value& value) {
    const std::string& key = path.front();
    if (const effects::Entry* entry = entry_of(holder);
        entry != nullptr && is_extra_param(*entry, key)) {
        std::vector<std::string> longer{entry->extra_params_key};
        longer.insert(longer.end(), path.begin(), path.end());
        return assign(holder, longer, value);
    }
    if (!holder.is_array() && !holder.is_object()) {
        throw param::UnknownKey(value.location,
                                fmt::format("there is no {} inside a plain value", quote(key)));
    }
    if (holder.is_object() && holder.find(key) == nullptr) {
        holder.set(key, json::located(json::Object{}, value.location));
    }
    Value& target = holder.is_array() ? item_at(holder, key, value.location) : *holder.find(key);
    if (path.size() == 1) {
        target = value;
        return;
    }

    if (target.is_text() &&
        (key == "source" || key == "audio" || key == "subtitles" || key == "input")) {
        target = json::located(json::Object{{"path", target, target.location}}, target.location);
    }
    if (Value* sampler = key == "params" && path.size() > 2 ? target.find(path[1]) : nullptr;
        sampler != nullptr && sampler->is_text()) {
        const char* inner = path[2] == "path" ? "path" : "source";
        *sampler =
            json::located(json::Object{{inner, *sampler, sampler->location}}, sampler->location);
    }
    if (key == "loop" && !target.is_object()) {
        target = json::located(json::Object{}, value.location);
    }
    // The new file may be of another type, so the type is detected again.
    const std::string type = text_at(target, "type");
    if (key == "source" && path[1] == "path" && (type == "image" || effects::plays_footage(type))) {
        target.erase("type");
    }
    assign(target, path.subspan(1), value);
}

/// A value that names an existing file is exempt, because file names may use any encoding.
void check_utf8(const std::string& target, const std::string& value,
                const std::filesystem::path& folder) {
    std::error_code ignored;
    if (!is_utf8(target)) throw InputError("the PATH of --set PATH=VALUE is not UTF-8");
    if (is_utf8(value) || std::filesystem::exists(folder / value, ignored)) return;
    throw InputError(fmt::format(
        "--set {}: this text is not UTF-8; save the script as UTF-8, or switch the terminal to it",
        target));
}

/// Reads a list such as [25%,75%], whose percentages JSON would need in quotes.
std::optional<Value> list_of_lengths(const Value& text) {
    const std::string_view list = text.text();
    if (!list.starts_with('[') || !list.ends_with(']')) return std::nullopt;
    json::Array items;
    for (std::string_view item : split(list.substr(1, list.size() - 2), ',')) {
        item = trim(item);
        if (!parse_number(item) && !parse_percent(item)) return std::nullopt;
        items.push_back(json::located(std::string(item), text.location));
    }
    if (items.size() < 2) return std::nullopt;
    return json::located(std::move(items), text.location);
}

}  // namespace

Value from_flag(const std::string& flag, const std::string& text,
                const std::filesystem::path& folder) {
    return json::located(text, {std::make_shared<json::Origin>(json::Origin{flag, folder})});
}

Value parsed_if_json(Value text) {
    if (text.text().find_first_of("[{\"") != 0) return text;
    try {
        Value parsed = json::parse(text.text(), *text.location.origin);
        relocate(parsed, text.location);
        return parsed;
    } catch (const InputError&) {
        // Plain text can start with "[", as "[OK]" does, but is unlikely to start like an object.
        if (text.text().starts_with("{\"")) throw;
        return list_of_lengths(text).value_or(text);
    }
}

std::string escape_vars(std::string text) {
    for (std::size_t at = text.find("${"); at != std::string::npos; at = text.find("${", at + 3)) {
        text.insert(at, 1, '$');
    }
    return text;
}

Value path_from_flag(const std::string& flag, std::string text,
                     const std::filesystem::path& folder) {
    return from_flag(flag, escape_vars(std::move(text)), folder);
}

void replace_source(Value& document, const Value& path, const effects::SourceSpec* claiming) {
    Value source = json::located(json::Object{}, path.location);
    source.set("path", path);
    for (const param::Spec& spec : effects::common_source_params()) {
        if (spec.name == "trim") continue;  // Its times refer to the old source.
        const Value* old = document.find("source");
        if (const Value* kept = old != nullptr ? old->find(spec.name) : nullptr) {
            source.set(spec.name, *kept);
        }
    }
    // A given crop or grid describes the old file, but an automatic one suits any footage.
    const Value* old = document.find("source");
    for (const char* key : {"crop", "grid"}) {
        if (old != nullptr && text_at(*old, key) == "auto") source.set(key, *old->find(key));
    }
    if (claiming != nullptr && old != nullptr && text_at(*old, "type") == claiming->entry.name) {
        for (const std::string& key : claiming->kept_keys) {
            if (const Value* kept = old->find(key)) source.set(key, *kept);
        }
    }
    document.set("source", std::move(source));
}

void Overrides::add_assignment(const std::string& flag, const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    const std::string target = assignment.substr(0, equals);
    const std::vector<std::string_view> keys = split(target, '.');
    if (equals == std::string::npos || std::ranges::count(keys, "") > 0 ||
        keys.size() > limits::kJsonDepth) {
        throw InputError(fmt::format("{} takes PATH=VALUE, such as bloom.radius=8, not {}", flag,
                                     quote(assignment)));
    }
    check_utf8(target, assignment.substr(equals + 1), folder_);
    add({keys.begin(), keys.end()},
        parsed_if_json(from_flag(flag + ' ' + target, assignment.substr(equals + 1), folder_)));
}

void Overrides::add(std::vector<std::string> path, Value value) {
    overrides_.push_back({std::move(path), std::move(value)});
}

bool Overrides::apply_to_effect(const Override& change, Value& document, bool is_root) {
    std::vector<Value*> effects;
    collect_effects(document, effects);

    const std::string& name = change.path.front();
    std::vector<Value*> by_id;
    std::vector<Value*> by_kind;
    for (Value* effect : effects) {
        std::vector<std::string> names = names_by_kind(*effect);
        if (std::ranges::count(names, name) > 0) by_kind.push_back(effect);
        names.push_back(text_at(*effect, "id"));
        if (names.back() == name) by_id.push_back(effect);
        known_names_.insert(known_names_.end(), names.begin(), names.end());
    }

    const std::vector<Value*>& found = by_id.empty() ? by_kind : by_id;
    if (found.empty()) return false;
    if (change.path.size() == 1) {
        change.value.location.fail(
            var_names_.contains(name)
                ? fmt::format("did you mean {}?", quote("vars." + name))
                : fmt::format("name one of its keys, as in {}.mix=0.5", name));
    }
    if (found.size() > 1 || change.times_applied > 0) {
        // A built-in preset cannot be given an id, but any effect of the root can be addressed by
        // its index.
        const std::string advice =
            is_root
                ? fmt::format(R"(name one by its index, as in {}{}, or give it an "id")",
                              path_to(document, *found.front()).value_or(""),
                              join({change.path.begin() + 1, change.path.end()}, "."))
                : R"(give the one that you mean an "id", in a copy from `retrofx new` if it is built in)";
        change.value.location.fail(
            fmt::format("more than one effect is a {}; {}", quote(name), advice));
    }
    assign(*found.front(), std::span(change.path).subspan(1), change.value);
    return true;
}

void Overrides::apply_to_root(Value& document) {
    known_names_ = param::names_of(preset_params());
    if (const Value* vars = document.find("vars"); vars != nullptr && vars->is_object()) {
        for (const json::Member& var : vars->members()) var_names_.insert(var.key);
    }
    for (Override& change : overrides_) {
        // An effect cannot be replaced whole, so a lone name means a top-level key even if an
        // effect has that id.
        const bool is_key = param::find(preset_params(), change.path.front()) != nullptr;
        const bool is_effect =
            !(is_key && change.path.size() == 1) && apply_to_effect(change, document, true);
        if (!is_effect && is_key) assign(document, change.path, change.value);
        change.is_in_root = is_effect || is_key;
    }
}

void Overrides::apply_to_include(Value& document) {
    for (Override& change : overrides_) {
        if (!change.is_in_root && apply_to_effect(change, document, false)) ++change.times_applied;
    }
}

void Overrides::check_all_in_root() const {
    for (const Override& change : overrides_) {
        if (change.is_in_root) continue;
        change.value.location.fail(
            fmt::format("{} is an effect of an included preset, which a copy does not hold; give "
                        "this --set to `retrofx render`, or copy that preset too",
                        quote(change.path.front())));
    }
}

void Overrides::check_all_applied() const {
    for (const Override& change : overrides_) {
        if (change.is_in_root || change.times_applied > 0) continue;
        std::vector<std::string> known = known_names_;
        std::erase(known, "");
        std::ranges::sort(known);
        known.erase(std::unique(known.begin(), known.end()), known.end());
        const std::string& name = change.path.front();
        const std::string hint = var_names_.contains(name)
                                     ? fmt::format("; did you mean {}?", quote("vars." + name))
                                     : suggest(name, known);
        throw param::UnknownKey(
            change.value.location,
            fmt::format("the preset has no effect or key {}{}", quote(name), hint));
    }
}

}  // namespace retrofx::preset
