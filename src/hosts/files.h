#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "json/value.h"

namespace retrofx::hosts {

/// A text file with LF line endings and no byte order mark. It need not be UTF-8.
struct SourceFile {
    std::filesystem::path path;
    std::string text;
    json::Location start;  ///< The location of the first line.

    json::Location line(int number) const { return {start.origin, number}; }
};

/// Finds and reads the text files that make up a shader.
struct Files {
    /// Throws InputError.
    static SourceFile read(const std::filesystem::path& path);

    /// Reads a file that another file refers to. Errors are reported at `named_at`.
    static SourceFile read(const std::filesystem::path& path, const json::Location& named_at) {
        return named_at.blame([&] { return read(path); });
    }

    /// Finds `path` under `folder` case-insensitively, as on the systems where most shaders are
    /// written. An exact match is preferred, and then the first match in byte order.
    static std::optional<std::filesystem::path> find(const std::filesystem::path& folder,
                                                     const std::filesystem::path& path);
};

}  // namespace retrofx::hosts
