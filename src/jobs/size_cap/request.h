#pragma once

#include <optional>
#include <string>
#include <vector>

#include "jobs/size_cap/limits.h"
#include "media/write/formats.h"

namespace retrofx::jobs::size_cap {

/// --max-size and --for, as they were typed.
struct Request {
    std::optional<std::string> max_size;
    std::optional<std::string> destination;
};

/// The limits on each output, if it has any. Throws InputError if one cannot take them.
std::vector<std::optional<Limits>> limits_for(const Request& request,
                                              const std::vector<media::Output>& outputs,
                                              std::vector<std::string>& warnings);

}  // namespace retrofx::jobs::size_cap
