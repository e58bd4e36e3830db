#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "json/value.h"

namespace retrofx::preset {

/// The format that this build reads. A preset without "version" is version 1.
constexpr int kFormatVersion = 1;

std::vector<std::string> builtin_names();

/// A built-in preset as it was written, comments and all. Throws InputError for an unknown name.
std::string_view builtin_text(const std::string& name);

/// These give a preset's JSON, checked only for being an object of a known version.
json::Value read_builtin(const std::string& name);
json::Value read_file(const std::filesystem::path& path);

/// Whether PRESET on a command line means a file, and not a built-in preset.
bool names_file(const std::string& name_or_path);

}  // namespace retrofx::preset
