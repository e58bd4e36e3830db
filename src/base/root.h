#pragma once

#include <filesystem>

namespace retrofx {

enum class Use { Read, Write, List };

/// Keeps every InputFile and PendingFile inside a folder while it lives, wherever links lead.
/// One may live at a time.
class Root {
public:
    explicit Root(const std::filesystem::path& folder);
    ~Root();
    Root(const Root&) = delete;
    Root& operator=(const Root&) = delete;

    /// Lets a file outside be used, or a folder's files, because the command or the system named
    /// it. A path that passes through the root gets no such trust: it may be a link that a stranger
    /// made.
    static void trust(const std::filesystem::path& path, Use use);

    /// With no Root, everything is allowed.
    static bool allows(const std::filesystem::path& path, Use use);

    /// Throws an InputError that is the same whether or not the file exists.
    static void check(const std::filesystem::path& path, Use use);
};

/// The absolute path with every link followed, as it will be once its missing folders are made.
std::filesystem::path resolved(const std::filesystem::path& path);

}  // namespace retrofx
