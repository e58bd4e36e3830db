#include "jobs/batch/manifest/job_keys.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/strings.h"
#include "io/typed_text.h"
#include "json/write.h"

namespace retrofx::jobs::batch {
namespace {

using json::Value;
using Flag = std::variant<std::string*, std::optional<std::string>*, bool*>;

std::map<std::string, Flag> flags_of(Job& job) {
    RenderRequest& request = job.request;
    preset::Request& preset = request.scene.preset;
    return {{"preset", &preset.preset},
            {"trim", &preset.trim},
            {"grid", &preset.grid},
            {"size", &request.scene.size},
            {"fps", &preset.fps},
            {"duration", &preset.duration},
            {"seed", &preset.seed},
            {"no_fuse", &request.scene.no_fuse},
            {"at", &request.frames.at},
            {"frames", &request.frames.frames},
            {"quality", &preset.quality},
            {"max_size", &request.fit.max_size},
            {"for", &request.fit.destination},
            {"audio_track", &preset.audio_track},
            {"mute", &request.mute},
            {"device", &job.device}};
}

/// What stands between the two halves of a flag that may also be written as a pair.
const std::map<std::string, char> kPairs{
    {"size", 'x'}, {"grid", 'x'}, {"trim", ':'}, {"frames", ':'}};

/// A flag that takes numbers with commas between them.
bool is_list(const std::string& key, const Value& value) {
    return key == "audio_track" && value.is_array();
}

void assign(bool* flag, const json::Member& written) {
    if (!written.value.is_flag()) written.value.fail_expecting(written.key, "true or false");
    *flag = written.value.flag();
}

void assign(auto* text, const json::Member& written) {
    const Value& value = written.value;
    const bool is_pair =
        kPairs.contains(written.key) && value.is_array() && value.items().size() == 2;
    if (!value.is_text() && !value.is_number() && !is_pair && !is_list(written.key, value)) {
        value.fail_expecting(written.key, "text or a number");
    }
    *text = as_typed(written.key, value);
}

Value value_of(const auto& flag) {
    return flag;
}

Value value_of(const std::optional<std::string>& flag) {
    return flag ? Value(*flag) : Value();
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

std::vector<std::string> flag_keys() {
    Job any;
    std::vector<std::string> keys;
    for (const auto& [key, flag] : flags_of(any)) keys.push_back(key);
    return keys;
}

std::vector<std::string> job_keys() {
    std::vector<std::string> keys = flag_keys();
    keys.insert(keys.end(), {"input", "output", "report", "set", "matrix", "name", "description"});
    return keys;
}

std::string as_typed(const std::string& key, const Value& value) {
    if (value.is_text()) return value.text();
    if (kPairs.contains(key) && value.is_array() && value.items().size() == 2) {
        return as_typed("", value.items()[0]) + kPairs.at(key) + as_typed("", value.items()[1]);
    }
    if (is_list(key, value)) {
        std::vector<std::string> items;
        for (const Value& item : value.items()) items.push_back(as_typed("", item));
        return join(items, ",");
    }
    return json::to_line(value);
}

void read_flags(const Value& keys, Job& job) {
    const std::map<std::string, Flag> flags = flags_of(job);
    for (const json::Member& member : keys.members()) {
        if (!flags.contains(member.key)) continue;
        std::visit([&](auto* flag) { assign(flag, member); }, flags.at(member.key));
    }
}

Value settings_of(Job job) {
    const preset::Request& preset = job.request.scene.preset;
    Value settings =
        json::Object{{"input", preset.input.value_or("")}, {"set", json::to_array(preset.sets)}};
    for (const auto& [key, flag] : flags_of(job)) {
        if (key != "device")
            settings.set(key, std::visit([](auto* each) { return value_of(*each); }, flag));
    }
    return settings;
}

void check_path(const Value& path) {
    if (const auto mistake = mistake_in_path(path.text())) path.location.fail(*mistake);
}

std::vector<Value> texts_of(const std::string& key, const Value& value) {
    const std::vector<Value> items = value.is_array() ? value.items() : std::vector{value};
    const auto is_name = [](const Value& item) {
        return item.is_text() && !item.text().empty() &&
               item.text().find('\0') == std::string::npos;
    };
    if (items.empty() || !std::ranges::all_of(items, is_name)) {
        value.fail_expecting(key, "a path, or a list of them");
    }
    std::ranges::for_each(items, check_path);
    return items;
}

}  // namespace retrofx::jobs::batch
