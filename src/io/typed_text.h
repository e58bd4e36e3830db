#pragma once

// Mistakes in saving a text file or typing a path, which every reader names alike.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace retrofx {

constexpr std::string_view kUtf16Advice = "this file is UTF-16; save it as UTF-8";

/// By its byte order mark, or by the zero bytes between its first letters.
bool is_utf16(std::string_view text);

/// What is wrong with a path that names no file as it stands, if that shows in how it is written.
/// `folder` is what it is relative to.
std::optional<std::string> mistake_in_path(const std::string& typed,
                                           const std::filesystem::path& folder = {});

}  // namespace retrofx
