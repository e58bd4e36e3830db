#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "json/value.h"

namespace retrofx::preset {

/// The preset format version that this build reads. A preset without "version" is version 1.
constexpr int kFormatVersion = 1;

std::vector<std::string> builtin_names();

/// The text of a built-in preset, including comments. Throws InputError for an unknown name.
std::string_view builtin_text(const std::string& name);

/// These parse a preset's JSON, and check only that it is an object of a supported version.
json::Value read_builtin(const std::string& name);
json::Value read_file(const std::filesystem::path& path);

/// Whether the PRESET argument is a file path rather than the name of a built-in preset.
bool names_file(const std::string& name_or_path);

}  // namespace retrofx::preset
