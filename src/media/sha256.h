#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace retrofx::media {

/// The SHA-256 digest, in hexadecimal.
std::string sha256_of_text(std::string_view text);

/// The SHA-256 digest of a file's contents. Throws InputError.
std::string sha256_of_file(const std::filesystem::path& path);

}  // namespace retrofx::media
