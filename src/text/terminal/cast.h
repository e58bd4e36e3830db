#pragma once

#include <filesystem>
#include <optional>

#include "text/terminal/player.h"

namespace retrofx::text {

/// Opens and validates an asciinema recording of version 1, 2 or 3, without keeping it in memory.
/// `idle_time_limit` overrides the header's.
Recording open_cast(const std::filesystem::path& path, std::optional<double> idle_time_limit);

}  // namespace retrofx::text
