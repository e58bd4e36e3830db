#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "json/value.h"

namespace retrofx::hosts {

/// A text file with LF line ends and no byte order mark. It need not be UTF-8.
struct SourceFile {
    std::filesystem::path path;
    std::string text;
    json::Location start;  ///< Its first line.

    json::Location line(int number) const { return {start.origin, number}; }
};

/// Finds and reads the text files that make up a shader.
struct Files {
    /// Throws InputError.
    static SourceFile read(const std::filesystem::path& path);

    /// The same for a file that another names, which an error then points to.
    static SourceFile read(const std::filesystem::path& path, const json::Location& named_at) {
        return named_at.blame([&] { return read(path); });
    }

    /// Whether a file that is optional is there. --watch notices when that changes.
    static bool has(const std::filesystem::path& path);

    /// The file at `path` from `folder`, whatever its capitals, which do not count on the systems
    /// that most shaders are written on. An exact name wins, and then the first in byte order.
    static std::optional<std::filesystem::path> find(const std::filesystem::path& folder,
                                                     const std::filesystem::path& path);
};

}  // namespace retrofx::hosts
