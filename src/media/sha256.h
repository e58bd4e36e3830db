#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace retrofx::media {

/// In hexadecimal.
std::string sha256_of_text(std::string_view text);

/// Throws InputError.
std::string sha256_of_file(const std::filesystem::path& path);

}  // namespace retrofx::media
