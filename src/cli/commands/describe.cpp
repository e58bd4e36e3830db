#include <fmt/core.h>

#include "base/strings.h"
#include "cli/command.h"
#include "cli/help/reference.h"
#include "cli/root_flag.h"
#include "cli/terminal.h"
#include "effects/catalog.h"
#include "effects/shader/shader_setting.h"
#include "json/write.h"
#include "preset/document.h"
#include "preset/tables.h"

namespace retrofx::cli {
namespace {

using Rows = std::vector<std::pair<std::string, std::string>>;

Rows rows_of(const param::Table& table) {
    Rows rows;
    for (const KeyInfo& key : keys_of(table)) {
        const std::string initial = key.initial.empty() ? "" : "; default " + key.initial;
        const std::string info =
            fmt::format("{} ({}{})", key.help, key.takes, key.is_required ? "; required" : initial);
        rows.emplace_back(printable(key.path), printable(trim(info)));
    }
    return rows;
}

std::string describe_shader(const std::string& path) {
    const hosts::Shader shader = hosts::open({.path = path});
    for (const std::string& warning : shader.warnings) log_warning(warning);
    Rows rows = rows_of(shader.values);
    for (const hosts::Sampler& sampler : shader.samplers) {
        const std::string initial = sampler.takes_input ? "; default \"input\""
                                    : sampler.file.empty()
                                        ? ""
                                        : "; default " + quote(sampler.file.string());
        rows.emplace_back(printable(sampler.name),
                          printable(trim(fmt::format("{} ({}{})", sampler.help,
                                                     effects::kSamplerForms, initial))));
    }

    std::string text = fmt::format("{} ({})\n", printable(path), shader.format);
    if (!shader.description.empty()) text += wrapped(printable(shader.description), 0) + '\n';
    if (!rows.empty())
        text += "\nIts params, which --set NAME=VALUE changes:\n" + two_columns(rows);
    return text + "\nIn a preset:\n" +
           json::to_line(
               json::Object{{"type", "shader"}, {"path", path}, {"params", json::Object{}}}) +
           '\n';
}

std::string describe_entry(const effects::Entry& entry, const std::string& noun,
                           const param::Table& common) {
    return fmt::format("{} ({})\n{}\n\n{}\nLike every {}, it also takes: {}\n\nExample:\n{}",
                       entry.name, noun, wrapped(trim(entry.summary + ' ' + entry.details), 0),
                       two_columns(rows_of(entry.params)), noun,
                       join(param::names_of(common), ", "), example_of(entry));
}

/// The trailing // comment on a line of JSON, if there is one.
std::string_view comment_in(std::string_view line) {
    bool is_quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (!is_quoted && line.substr(i).starts_with("//")) return line.substr(i);
        if (line[i] == '"') is_quoted = !is_quoted;
        if (line[i] == '\\') ++i;
    }
    return {};
}

/// `lines` is the document's text, if its comments should be shown beside the vars.
std::string describe_preset(const std::string& name, const json::Value& document,
                            const std::vector<std::string_view>& lines = {}) {
    std::string text = name + " (preset)\n";
    const json::Value* description = document.find("description");
    if (description != nullptr && description->is_text()) {
        text += wrapped(printable(description->text()), 0) + '\n';
    }

    const json::Value* vars = document.find("vars");
    if (vars != nullptr && vars->is_object()) {
        Rows rows;
        for (const json::Member& var : vars->members()) {
            const std::string_view comment =
                lines.empty() ? "" : comment_in(lines.at(var.value.location.line - 1));
            rows.emplace_back(printable(var.key),
                              trim(fmt::format("{}  {}", json::to_line(var.value), comment)));
        }
        text += "\nIts vars, which --set vars.NAME=VALUE changes:\n" + two_columns(rows);
    }
    return text + fmt::format("\nExample:\nretrofx render {}{} -o out.mp4\n", name,
                              document.find("source") == nullptr ? " -i capture.mp4" : "");
}

std::vector<std::string> known_names() {
    std::vector<std::string> names;
    for (const effects::Entry* entry : preset::effect_entries()) names.push_back(entry->name);
    for (const effects::Entry* entry : preset::source_entries()) names.push_back(entry->name);
    for (const std::string& builtin : preset::builtin_names()) names.push_back(builtin);
    return names;
}

Status describe(const std::string& name) {
    // A name can match more than once: a built-in preset is often named after its main effect.
    std::vector<std::string> parts;
    const auto look_in = [&](const std::vector<const effects::Entry*>& entries,
                             const std::string& noun, const param::Table& common) {
        for (const effects::Entry* entry : entries) {
            if (entry->name == name) parts.push_back(describe_entry(*entry, noun, common));
        }
    };
    look_in(preset::effect_entries(), "effect", effects::common_effect_params());
    look_in(preset::source_entries(), "source", effects::common_source_params());
    for (const std::string& builtin : preset::builtin_names()) {
        if (builtin != name) continue;
        parts.push_back(describe_preset(name, preset::read_builtin(name),
                                        split(preset::builtin_text(name), '\n')));
    }

    if (parts.empty() && preset::names_file(name)) {
        parts.push_back(hosts::is_shader(name)
                            ? describe_shader(name)
                            : describe_preset(printable(name), preset::read_file(name)));
    }
    if (parts.empty()) {
        throw InputError("there is no effect, source or preset " + quote(name) +
                         suggest(name, known_names()));
    }
    print(join(parts, "\n"));
    return Status::Done;
}

}  // namespace

Command describe_command() {
    const auto name = std::make_shared<std::string>();
    const auto root = std::make_shared<RootFlag>();
    return {
        .name = "describe",
        .summary = "Show the settings of an effect, a source, a preset or a shader",
        .arguments = {Argument{"NAME", name.get(), "",
                               "An effect, a source, a preset's name or file, or a shader file"}
                          .offering({known_names, true}),
                      root->argument()},
        .examples = {"retrofx describe bloom", "retrofx describe demo",
                     "retrofx describe crt.gdshader"},
        .run =
            [name, root] {
                const auto entered = root->enter(std::vector{*name});
                return describe(*name);
            },
    };
}

}  // namespace retrofx::cli
