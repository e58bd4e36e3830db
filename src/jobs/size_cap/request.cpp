#include "jobs/size_cap/request.h"

#include <algorithm>

#include <fmt/core.h>

#include "jobs/byte_count.h"
#include "jobs/destinations.h"

namespace retrofx::jobs::size_cap {
namespace {

using AllLimits = std::vector<std::optional<Limits>>;

AllLimits limits_at(const Destination& destination, const std::vector<media::Output>& outputs,
                    std::vector<std::string>& warnings) {
    AllLimits all(outputs.size());
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const std::string& format = outputs[i].format->name;
        if (const Limits* limits = destination.limits_of(format)) {
            all[i] = *limits;
        } else {
            warnings.push_back(fmt::format("{} lists no limits for {}, so --for leaves {} alone",
                                           destination.name, format, quote(outputs[i].name)));
        }
    }
    if (std::ranges::none_of(all, &std::optional<Limits>::has_value)) {
        std::vector<std::string> listed;
        for (const auto& [formats, limits] : destination.limits) {
            listed.insert(listed.end(), formats.begin(), formats.end());
        }
        throw InputError(fmt::format("--for {} needs an output in {}, and {} is not one",
                                     destination.name, quote_choices(listed),
                                     quote(outputs.front().name)));
    }
    return all;
}

}  // namespace

AllLimits limits_for(const Request& request, const std::vector<media::Output>& outputs,
                     std::vector<std::string>& warnings) {
    AllLimits all = request.destination
                        ? limits_at(find_destination(*request.destination), outputs, warnings)
                        : AllLimits(outputs.size());
    if (!request.max_size) return all;

    const std::int64_t cap = *request.max_size;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        if (!outputs[i].format->can_fit()) {
            throw InputError(
                fmt::format("--max-size cannot fit {}, which is {}; it fits {}",
                            quote(outputs[i].name), outputs[i].format->name,
                            quote_choices(media::format_names(&media::Format::can_fit))));
        }
        Limits& limits = all[i] ? *all[i] : all[i].emplace();
        if (limits.bytes && *limits.bytes < cap) {
            warnings.push_back(fmt::format("{} takes at most {} of {}, so that is the cap",
                                           limits.destination, in_units(*limits.bytes),
                                           outputs[i].format->name));
        } else {
            limits.bytes = cap;
            limits.bytes_from_flag = true;
        }
    }
    return all;
}

}  // namespace retrofx::jobs::size_cap
