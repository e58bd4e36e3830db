#pragma once

#include <string>
#include <utility>
#include <vector>

#include "json/value.h"

namespace retrofx::cli {

/// Rows for `list destinations`: each name, with its limits in words.
std::vector<std::pair<std::string, std::string>> destination_rows();

/// The destinations as JSON objects, for `list destinations --json`.
json::Array destination_items();

}  // namespace retrofx::cli
