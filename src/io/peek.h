#pragma once

// Reads a file that is about to be replaced or removed, without logging it as an input.

#include <cstddef>
#include <filesystem>
#include <string>

namespace retrofx {

/// Reads up to `count` bytes. The result is empty unless the file is regular and readable.
std::string peek_start(const std::filesystem::path& file, std::size_t count);
std::string peek_end(const std::filesystem::path& file, std::size_t count);

}  // namespace retrofx
