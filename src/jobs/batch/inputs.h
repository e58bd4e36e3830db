#pragma once

#include <string>
#include <vector>

#include "json/value.h"

namespace retrofx::jobs::batch {

/// The paths that a job's "input" names or matches, in the order of their bytes for each pattern.
/// Throws InputError.
std::vector<std::string> find_inputs(const json::Value& written);

/// What "{input}" stands for: a file's name without its ending, or a sequence's folder's name.
std::string name_of_input(const std::string& path);

}  // namespace retrofx::jobs::batch
