#include <algorithm>

#include <fmt/core.h>

#include "cli/command.h"
#include "cli/help/destination_list.h"
#include "cli/help/reference.h"
#include "cli/terminal.h"
#include "gl/context.h"
#include "json/write.h"
#include "preset/document.h"
#include "preset/tables.h"

namespace retrofx::cli {
namespace {

using Rows = std::vector<std::pair<std::string, std::string>>;

struct ListArguments {
    std::string topic;
    bool as_json = false;
    bool as_markdown = false;
};

struct Topic {
    std::string name;
    Rows (*rows)();
    std::string (*page)();
    json::Array (*items)() = nullptr;  ///< Set if --json prints more than the rows.
};

Rows rows_of(const std::vector<const effects::Entry*>& entries) {
    Rows rows;
    for (const effects::Entry* entry : entries) rows.emplace_back(entry->name, entry->summary);
    return rows;
}

Rows preset_rows() {
    Rows rows;
    for (const std::string& name : preset::builtin_names()) {
        rows.emplace_back(name, preset::read_builtin(name).find("description")->text());
    }
    return rows;
}

Rows key_rows() {
    Rows rows;
    for (const KeyInfo& key : keys_of(preset::preset_params())) {
        rows.emplace_back(key.path, key.help);
    }
    return rows;
}

Rows device_rows() {
    Rows rows;
    for (const gl::Device& device : gl::list_devices()) {
        rows.emplace_back(device.name, fmt::format("--device {}: {}{}", rows.size(),
                                                   device.is_software ? "software" : "a GPU",
                                                   rows.empty() ? ", the default" : ""));
    }
    return rows;
}

std::vector<Topic> all_topics() {
    return {
        {"effects", [] { return rows_of(preset::effect_entries()); }, effects_page},
        {"sources", [] { return rows_of(preset::source_entries()); }, sources_page},
        {"presets", preset_rows, nullptr},
        {"keys", key_rows, preset_keys_page},
        {"destinations", destination_rows, nullptr, destination_items},
        {"devices", device_rows, nullptr},
    };
}

std::vector<std::string> topic_names() {
    std::vector<std::string> names;
    for (const Topic& topic : all_topics()) names.push_back(topic.name);
    return names;
}

Status list(const ListArguments& options) {
    const std::vector<Topic> topics = all_topics();
    const auto topic = std::ranges::find(topics, options.topic, &Topic::name);
    if (topic == topics.end()) {
        throw InputError("there is no list " + quote(options.topic) +
                         suggest(options.topic, topic_names()));
    }

    if (options.as_markdown) {
        if (options.as_json) throw InputError("choose one of --json and --markdown");
        if (topic->page == nullptr) throw InputError(topic->name + " has no Markdown page");
        print(topic->page());
    } else if (options.as_json && topic->items != nullptr) {
        print(json::to_document(topic->items()));
    } else if (options.as_json) {
        json::Array items;
        for (const auto& [name, summary] : topic->rows()) {
            items.emplace_back(json::Object{{"name", name}, {"summary", summary}});
        }
        print(json::to_document(items));
    } else {
        print(two_columns(topic->rows()));
    }
    return Status::Done;
}

}  // namespace

Command list_command() {
    const auto options = std::make_shared<ListArguments>();
    return {
        .name = "list",
        .summary = "List the effects, sources, presets, keys, destinations or devices",
        .arguments = {Argument{"WHAT", &options->topic, "",
                               "effects, sources, presets, keys, destinations or devices"}
                          .offering({topic_names}),
                      {"--json", &options->as_json, "",
                       R"(Prints a JSON array of {"name", "summary"})"},
                      {"--markdown", &options->as_markdown, "",
                       "Prints the full reference page in Markdown"}},
        .examples = {"retrofx list presets", "retrofx list effects --json"},
        .run = [options] { return list(*options); },
    };
}

}  // namespace retrofx::cli
