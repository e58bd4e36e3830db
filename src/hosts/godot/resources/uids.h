#pragma once

// Godot 4 gives each resource an ID, such as uid://b8xq, which stays with it when it moves.

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace retrofx::hosts::godot {

bool is_uid(std::string_view name);

/// From the file's .uid file, its .import file or its own heading. Empty if it has none.
std::string uid_of(const std::filesystem::path& file);

/// Finds the files under a folder by their IDs. It reads nothing until it is asked.
class UidIndex {
public:
    explicit UidIndex(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Empty if no file has the ID. Throws InputError if several do, or the folder is too large.
    std::filesystem::path find(const std::string& uid);

private:
    std::filesystem::path folder_;
    /// The files that state an ID.
    std::optional<std::set<std::filesystem::path>> holders_;
    /// By the extension of the holders that have been read, and then by ID.
    std::map<std::string_view, std::map<std::string, std::vector<std::filesystem::path>>> files_;
};

}  // namespace retrofx::hosts::godot
