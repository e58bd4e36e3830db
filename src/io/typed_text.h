#pragma once

// Diagnoses common mistakes in text encodings and paths, so that all readers report them alike.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace retrofx {

constexpr std::string_view kUtf16Advice = "this file is UTF-16; save it as UTF-8";

/// Detects UTF-16 by its byte order mark, or by alternating zero bytes at the start.
bool is_utf16(std::string_view text);

/// An error message if a path names no file and its spelling shows why, such as a backslash or a
/// URL. `typed` is relative to `folder`.
std::optional<std::string> mistake_in_path(const std::string& typed,
                                           const std::filesystem::path& folder = {});

}  // namespace retrofx
