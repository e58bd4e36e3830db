#pragma once

// Diagnoses common mistakes in paths, so that all readers report them alike.

#include <filesystem>
#include <optional>
#include <string>

namespace retrofx {

/// An error message if a path names no file and its spelling shows why, such as a backslash or a
/// URL. `typed` is relative to `folder`.
std::optional<std::string> mistake_in_path(const std::string& typed,
                                           const std::filesystem::path& folder = {});

}  // namespace retrofx
