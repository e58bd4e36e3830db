#pragma once

// Godot 4 gives each resource a UID, such as uid://b8xq, which survives moving the file.

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace retrofx::hosts::godot {

bool is_uid(std::string_view name);

/// Reads a file's UID from its .uid file, its .import file or its heading. Empty if it has none.
std::string uid_of(const std::filesystem::path& file);

/// Finds the files under a folder by UID. The index is built lazily.
class UidIndex {
public:
    explicit UidIndex(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Returns an empty path if not found. Throws InputError for duplicates, or too large a folder.
    std::filesystem::path find(const std::string& uid);

private:
    std::filesystem::path folder_;
    /// The files that declare a UID.
    std::optional<std::set<std::filesystem::path>> holders_;
    /// Keyed by the declaring file's extension, and then by UID. Filled one extension at a time.
    std::map<std::string_view, std::map<std::string, std::vector<std::filesystem::path>>> files_;
};

}  // namespace retrofx::hosts::godot
