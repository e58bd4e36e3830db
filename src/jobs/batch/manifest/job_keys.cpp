#include "jobs/batch/manifest/job_keys.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/strings.h"
#include "io/typed_text.h"
#include "json/write.h"

namespace retrofx::jobs::batch {
namespace {

using json::Value;

bool is_list_for(const RenderOption& option, const Value& value) {
    const auto [separator, length] = option.list_form;
    return separator != '\0' && value.is_array() && (length == 0 || value.items().size() == length);
}

}  // namespace

void check_keys(const Value& object, const std::string& noun,
                const std::vector<std::string>& keys) {
    if (!object.is_object()) object.fail_expecting(noun, "an object");
    for (const json::Member& member : object.members()) {
        if (std::ranges::count(keys, member.key) > 0) continue;
        member.location.fail(
            fmt::format("{} has no key {}{}", noun, quote(member.key), suggest(member.key, keys)));
    }
}

std::vector<std::string> job_keys() {
    std::vector<std::string> keys{"matrix", "name", "description"};
    for (const RenderOption* option : options_for(kManifestJob)) keys.push_back(option->key);
    return keys;
}

const RenderOption* find_plain_option(const std::string& key) {
    const RenderOption* option = find_manifest_option(key);
    return option != nullptr && !option->is_expanded ? option : nullptr;
}

std::string as_typed(const std::string& key, const Value& value) {
    if (value.is_text()) return value.text();
    const RenderOption* option = find_manifest_option(key);
    if (option == nullptr || !is_list_for(*option, value)) return json::to_line(value);
    std::vector<std::string> items;
    for (const Value& item : value.items()) items.push_back(as_typed("", item));
    return join(items, std::string(1, option->list_form.separator));
}

std::optional<Value> option_value(const RenderOption& option, const Value& written) {
    if (option.is_switch()) {
        if (!written.is_flag()) written.fail_expecting(option.key, "true or false");
        return written.flag() ? std::optional(written) : std::nullopt;
    }
    const bool takes_any = option.value_form == ValueForm::Json;
    if (!takes_any && !written.is_text() && !written.is_number() && !is_list_for(option, written)) {
        written.fail_expecting(option.key, "text or a number");
    }
    return json::located(as_typed(option.key, written), written.location);
}

void check_path(const Value& path, const std::filesystem::path& folder) {
    if (const auto mistake = mistake_in_path(path.text(), folder)) path.location.fail(*mistake);
}

std::vector<Value> paths_of(const std::string& key, const Value& value,
                            const std::filesystem::path& folder) {
    const std::vector<Value> items = value.is_array() ? value.items() : std::vector{value};
    const auto is_name = [](const Value& item) {
        return item.is_text() && !item.text().empty() &&
               item.text().find('\0') == std::string::npos;
    };
    if (items.empty() || !std::ranges::all_of(items, is_name)) {
        value.fail_expecting(key, "a path, or a list of them");
    }
    for (const Value& item : items) check_path(item, folder);
    return items;
}

}  // namespace retrofx::jobs::batch
