#pragma once

#include <string>
#include <vector>

#include "jobs/batch/manifest/placeholders.h"

namespace retrofx::jobs::batch {

struct Input {
    std::string path;  ///< Empty for a job that has none.
    bool is_match = false;
};

/// What a job's "input" names or matches, in the order of their bytes for each pattern. Throws
/// InputError.
std::vector<Input> find_inputs(const json::Value& written, const Placeholders& names);

/// What "{input}" stands for: a file's name without its ending, or a sequence's folder's name.
std::string name_of_input(const std::string& path);

/// What "{folder}" stands for: the name of the folder that holds it, as far as the path tells.
std::string name_of_folder(const std::string& path);

}  // namespace retrofx::jobs::batch
