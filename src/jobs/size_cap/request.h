#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "jobs/size_cap/limits.h"
#include "media/write/formats.h"

namespace retrofx::jobs::size_cap {

/// The values of --max-size and --for.
struct Request {
    std::optional<std::int64_t> max_size;  ///< In bytes.
    std::optional<std::string> destination;
};

/// The limits on each output, if it has any. Throws InputError if one cannot take them.
std::vector<std::optional<Limits>> limits_for(const Request& request,
                                              const std::vector<media::Output>& outputs,
                                              std::vector<std::string>& warnings);

}  // namespace retrofx::jobs::size_cap
