#include "cli/help/destination_list.h"

#include <fmt/core.h>

#include "base/strings.h"
#include "jobs/byte_count.h"
#include "jobs/destinations.h"

namespace retrofx::cli {
namespace {

std::string in_words(const jobs::size_cap::Limits& limits) {
    std::vector<std::string> parts;
    if (limits.bytes) parts.push_back(jobs::in_units(*limits.bytes));
    if (limits.size) parts.push_back("drawn at " + to_string(*limits.size));
    for (const auto& [max, unit] : {std::pair{limits.width, "wide"},
                                    {limits.height, "high"},
                                    {limits.pixels, "pixels"},
                                    {limits.frames, "frames"},
                                    {limits.fps, "frames a second"},
                                    {limits.seconds, "s"},
                                    {limits.total_pixels, "pixels in all frames"},
                                    {limits.aspect, "to 1 in shape"},
                                    {limits.min_side, "a side or more"},
                                    {limits.min_seconds, "s or more"},
                                    {limits.min_fps, "frames a second or more"}}) {
        if (max) parts.push_back(fmt::format("{:.15g} {}", *max, unit));
    }
    return parts.empty() ? "no limit" : join(parts, ", ");
}

}  // namespace

std::vector<std::pair<std::string, std::string>> destination_rows() {
    std::vector<std::pair<std::string, std::string>> rows;
    for (const jobs::Destination& destination : jobs::read_destinations()) {
        std::vector<std::string> standing{destination.certainty, destination.checked};
        std::erase(standing, "");
        std::string heading = destination.summary;
        if (!standing.empty()) heading += fmt::format(" ({})", join(standing, ", "));
        rows.emplace_back(destination.name, trim(heading));
        for (const auto& [formats, limits] : destination.limits) {
            rows.emplace_back("", fmt::format("{}: {}", join(formats, ", "), in_words(limits)));
        }
    }
    return rows;
}

json::Array destination_items() {
    json::Array items;
    for (const jobs::Destination& destination : jobs::read_destinations()) {
        items.emplace_back(json::Object{{"name", destination.name},
                                        {"summary", destination.summary},
                                        {"checked", destination.checked},
                                        {"certainty", destination.certainty},
                                        {"source", destination.source},
                                        {"limits", destination.written_limits}});
    }
    return items;
}

}  // namespace retrofx::cli
