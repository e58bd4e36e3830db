#pragma once

#include <string>
#include <utility>
#include <vector>

#include "json/value.h"

namespace retrofx::cli {

/// Each destination's name, beside its limits in words.
std::vector<std::pair<std::string, std::string>> destination_rows();

/// Each destination as its file has it, with its name.
json::Array destination_items();

}  // namespace retrofx::cli
