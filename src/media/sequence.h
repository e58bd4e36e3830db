#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace retrofx::media {

struct Sequence {
    std::vector<std::filesystem::path> files;  ///< In natural order; never empty.
    std::vector<std::string> warnings;
};

/// Whether `path` is a folder, or a pattern ("shot%04d.png", "shot*.png") that no file is named.
bool names_sequence(const std::filesystem::path& path);

/// The pictures in a folder, or those that match a pattern. Throws InputError if there are none.
Sequence find_sequence(const std::filesystem::path& path);

}  // namespace retrofx::media
