#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "jobs/batch/manifest/placeholders.h"

namespace retrofx::jobs::batch {

struct Input {
    std::string path;  ///< Relative to the manifest's folder. Empty for a job with no input.
    json::Location location;
    bool is_match = false;  ///< It was found by a pattern.
};

/// Expands a job's "input", relative to `folder`. The matches of each pattern are sorted bytewise.
/// Throws InputError.
std::vector<Input> find_inputs(const json::Value& written, const Placeholders& names,
                               const std::filesystem::path& folder);

/// The value of "{input}": a file's name without its extension, or the name of a sequence's folder.
std::string name_of_input(const std::string& path, const std::filesystem::path& folder);

/// The value of "{folder}": the name of the parent folder in `path`, as written.
std::string name_of_folder(const std::string& path);

}  // namespace retrofx::jobs::batch
