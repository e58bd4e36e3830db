#pragma once

// Reads a file that is about to be replaced or removed. InputFile would log it as an input.

#include <cstddef>
#include <filesystem>
#include <string>

namespace retrofx {

/// Up to `count` bytes. Empty unless it is a regular file that can be read.
std::string peek_start(const std::filesystem::path& file, std::size_t count);
std::string peek_end(const std::filesystem::path& file, std::size_t count);

}  // namespace retrofx
