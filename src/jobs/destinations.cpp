#include "jobs/destinations.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include <fmt/core.h>

#include "base/embedded.h"
#include "base/limits.h"
#include "base/strings.h"
#include "io/root.h"
#include "jobs/byte_count.h"
#include "json/parse.h"
#include "media/write/formats.h"
#include "param/reader.h"

namespace retrofx::jobs {
namespace {

namespace fs = std::filesystem;
using param::Setting;

param::Table destination_params() {
    const auto max = [](const char* name, double limit) {
        return param::integer(name, {.min = 1, .max = limit}, "").constant();
    };
    const param::Table limits{
        param::list("formats", param::choice("", media::format_names(&media::Format::can_fit), ""),
                    "")
            .at_least(1)
            .required(),
        param::custom("max_size", "a size such as 3MB", "{}", ""),
        param::size("size", ""),
        max("max_width", limits::kPictureSide),
        max("max_height", limits::kPictureSide),
        max("max_pixels", limits::kPictureArea),
        max("max_frames", limits::kFrames),
        param::number("max_fps", {.min = 1, .max = limits::kFps}, "").constant(),
        param::number("min_fps", {.min = 1, .max = limits::kFps}, "").constant(),
        param::number("max_seconds", {.min = 0.1, .max = limits::kSeconds}, "").constant(),
        max("max_total_pixels", 1e15),
        param::number("max_aspect", {.min = 1, .max = limits::kPictureSide}, "").constant(),
        max("min_side", limits::kPictureSide),
        param::number("min_seconds", {.min = 0, .max = limits::kSeconds}, "").constant(),
    };
    return {
        param::text("summary", "", ""),
        param::text("checked", "", ""),
        param::text("certainty", "", ""),
        param::text("source", "", ""),
        param::list("limits", param::object("", limits, ""), "").at_least(1).required(),
    };
}

size_cap::Limits read_limits(const Setting& keys, const std::string& destination) {
    const auto number = [&](std::string_view key) {
        return keys[key].has_value() ? std::optional(keys[key].number()) : std::nullopt;
    };
    size_cap::Limits limits{.destination = destination,
                            .width = number("max_width"),
                            .height = number("max_height"),
                            .pixels = number("max_pixels"),
                            .frames = number("max_frames"),
                            .fps = number("max_fps"),
                            .seconds = number("max_seconds"),
                            .total_pixels = number("max_total_pixels"),
                            .aspect = number("max_aspect"),
                            .min_side = number("min_side"),
                            .min_seconds = number("min_seconds"),
                            .min_fps = number("min_fps")};
    if (keys["size"].has_value()) limits.size = keys["size"].size();
    if (keys["max_size"].has_value()) {
        limits.bytes = read_byte_count(keys["max_size"].custom(), "max_size");
    }
    return limits;
}

Destination read_destination(const json::Member& entry) {
    if (!entry.value.is_object()) entry.value.fail_expecting(entry.key, "an object");
    param::Scope no_vars;
    const Setting keys =
        param::Reader().read_object(destination_params(), entry.key, entry.value, no_vars);
    Destination destination{.name = entry.key,
                            .summary = keys["summary"].text(),
                            .checked = keys["checked"].text(),
                            .certainty = keys["certainty"].text(),
                            .source = keys["source"].text(),
                            .written_limits = *entry.value.find("limits")};
    for (const Setting& group : keys["limits"].items()) {
        std::vector<std::string> formats;
        for (const Setting& format : group["formats"].items()) {
            if (destination.limits_of(format.text()) != nullptr) {
                format.fail(fmt::format("{} already has limits for {}", entry.key, format.text()));
            }
            formats.push_back(format.text());
        }
        destination.limits.emplace_back(formats, read_limits(group, entry.key));
    }
    return destination;
}

fs::path from_environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// The user's destinations file, or empty if there is none. A file that $RETROFX_DESTINATIONS names
/// must exist.
fs::path users_file() {
    if (fs::path named = from_environment("RETROFX_DESTINATIONS"); !named.empty()) return named;
    fs::path folder = from_environment("XDG_CONFIG_HOME");
    if (folder.empty()) folder = from_environment("HOME") / ".config";
    const fs::path file = folder / "retrofx/destinations.json";
    std::error_code missing;
    return fs::exists(file, missing) ? file : fs::path();
}

}  // namespace

const size_cap::Limits* Destination::limits_of(const std::string& format) const {
    for (const auto& [formats, shared] : limits) {
        if (std::ranges::count(formats, format) > 0) return &shared;
    }
    return nullptr;
}

std::vector<Destination> read_destinations() {
    std::vector<json::Value> files{
        json::parse(find_embedded("data/destinations.json").value(), {"builtin:destinations", {}})};
    if (const fs::path path = users_file(); !path.empty()) {
        Root::trust(path, Use::Read);
        files.push_back(json::parse_file(path));
    }

    std::map<std::string, Destination> by_name;
    for (const json::Value& file : files) {
        if (!file.is_object()) file.fail_expecting("destinations", "an object of names");
        for (const json::Member& entry : file.members()) {
            by_name[lower_case(entry.key)] = read_destination(entry);
        }
    }
    std::vector<Destination> all;
    all.reserve(by_name.size());
    for (auto& [name, destination] : by_name) all.push_back(std::move(destination));
    return all;
}

Destination find_destination(const std::string& name) {
    std::vector<std::string> names;
    for (Destination& destination : read_destinations()) {
        if (lower_case(destination.name) == lower_case(trim(name))) return std::move(destination);
        names.push_back(destination.name);
    }
    throw InputError("there is no destination " + quote(name) + suggest(name, names));
}

}  // namespace retrofx::jobs
