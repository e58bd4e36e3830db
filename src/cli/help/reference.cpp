#include "cli/help/reference.h"

#include <fmt/core.h>

#include "base/strings.h"
#include "effects/catalog.h"
#include "json/parse.h"
#include "json/write.h"
#include "preset/tables.h"

namespace retrofx::cli {
namespace {

using param::Kind;

void add_keys(const param::Table& table, const std::string& prefix, std::vector<KeyInfo>& keys);

/// Adds the keys of the objects nested in `spec`.
void add_inner_keys(const param::Spec& spec, const std::string& path, std::vector<KeyInfo>& keys) {
    if (spec.kind == Kind::Object) return add_keys(spec.members, path + '.', keys);
    for (const param::Spec& member : spec.members) {
        if (spec.kind == Kind::Tagged) {
            const std::string typed = fmt::format("{}({})", path, member.name);
            keys.push_back({.path = typed, .takes = "a type", .help = member.help});
            add_inner_keys(member, typed, keys);
        } else {
            const char* step = spec.kind == Kind::List ? "[]" : spec.kind == Kind::Map ? ".*" : "";
            add_inner_keys(member, path + step, keys);
        }
    }
}

void add_keys(const param::Table& table, const std::string& prefix, std::vector<KeyInfo>& keys) {
    for (const param::Spec& spec : table) {
        const bool is_fixed =
            component_count(spec.kind) > 0 && spec.freedom != param::Depends::OnTime;
        keys.push_back({.path = prefix + spec.name,
                        .takes = forms_of(spec) + (is_fixed ? ", constant" : ""),
                        .initial = spec.initial.is_null() ? "" : json::to_line(spec.initial),
                        .is_required = spec.is_required,
                        .help = spec.help});
        add_inner_keys(spec, prefix + spec.name, keys);
    }
}

std::string markdown_table(const param::Table& table) {
    std::string text = "| Key | Takes | Default | Meaning |\n|---|---|---|---|\n";
    for (const KeyInfo& key : keys_of(table)) {
        const std::string initial = key.initial.empty() ? "" : '`' + key.initial + '`';
        text += fmt::format("| `{}` | {} | {} | {} |\n", key.path, key.takes,
                            key.is_required ? "required" : initial, key.help);
    }
    return text;
}

std::string heading(const std::string& title, const std::string& topic) {
    return fmt::format("# {}\n\n<!-- Made by: retrofx list {} --markdown -->\n\n", title, topic);
}

std::string catalog_page(const std::string& noun, const std::vector<const effects::Entry*>& entries,
                         const param::Table& common) {
    std::string index = "| Type | Summary |\n|---|---|\n";
    std::string sections;
    for (const effects::Entry* entry : entries) {
        index += fmt::format("| [`{0}`](#{0}) | {1} |\n", entry->name, entry->summary);
        sections += fmt::format("\n## {}\n\n{}\n\n```json\n{}```\n\n{}", entry->name,
                                trim(entry->summary + ' ' + entry->details), example_of(*entry),
                                markdown_table(entry->params));
    }
    return fmt::format(
        "{}\nA number, point or colour [can be animated](presets.md#animated-values) unless it is "
        "marked "
        "constant. Every {} also takes:\n\n{}{}",
        index, noun, markdown_table(common), sections);
}

}  // namespace

std::vector<KeyInfo> keys_of(const param::Table& table) {
    std::vector<KeyInfo> keys;
    add_keys(table, "", keys);
    return keys;
}

std::string example_of(const effects::Entry& entry) {
    return json::to_document(json::parse(entry.example, {entry.name, {}}));
}

std::string effects_page() {
    return heading("Effects", "effects") +
           catalog_page("effect", preset::effect_entries(), effects::common_effect_params());
}

std::string sources_page() {
    return heading("Sources", "sources") +
           catalog_page("source", preset::source_entries(), effects::common_source_params());
}

std::string preset_keys_page() {
    return heading("A preset's keys", "keys") +
           "[Presets](presets.md) explains how they work together.\n\n" +
           markdown_table(preset::preset_params());
}

}  // namespace retrofx::cli
