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

/// The text of a built-in preset, including comments. Throws InputError for an unknown name, and
/// suggests a file of that name in `folder`.
std::string_view builtin_text(const std::string& name, const std::filesystem::path& folder = {});

/// These parse a preset's JSON, and check only that it is an object of a supported version. Paths
/// in a built-in preset, which come from its vars, are relative to `folder`.
json::Value read_builtin(const std::string& name, const std::filesystem::path& folder = {});
json::Value read_file(const std::filesystem::path& path);

/// Whether the PRESET argument is a file path rather than the name of a built-in preset.
bool names_file(const std::string& name_or_path, const std::filesystem::path& folder = {});

}  // namespace retrofx::preset
