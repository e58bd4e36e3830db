#pragma once

#include <filesystem>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

namespace retrofx {

enum class Use { Read, Write, List };

/// Confines every InputFile and PendingFile of this thread's FileContext to a set of folders during
/// its lifetime, after resolving symbolic links. The static functions use that context's Root.
class Root {
public:
    /// Confines access to the folder given by --root.
    explicit Root(const std::filesystem::path& folder);

    /// The default root of a batch: the working folder and the manifest's folder. Its errors say
    /// which --root would allow the path.
    struct Default {
        std::filesystem::path manifest_folder;
    };
    explicit Root(const Default& folders);

    ~Root();
    Root(const Root&) = delete;
    Root& operator=(const Root&) = delete;

    /// Allows a file outside the root, or a folder's files, because the command line or the system
    /// named it. A path that passes through the root is not trusted, since it may contain an
    /// untrusted link.
    static void trust(const std::filesystem::path& path, Use use);

    /// With no Root, everything is allowed.
    static bool allows(const std::filesystem::path& path, Use use);

    /// Like allows(), for an optional file or a search folder. With --root, paths outside count as
    /// missing. The default root throws instead, since the user did not ask to exclude them.
    static bool allows_optional(const std::filesystem::path& path, Use use);

    /// Throws InputError if the path is not allowed. The message does not reveal whether it exists.
    static void check(const std::filesystem::path& path, Use use);

private:
    Root(std::vector<std::filesystem::path> folders, bool is_default);

    bool contains(const std::filesystem::path& real) const;

    /// Resolved. In the default root, the working folder is the first.
    const std::vector<std::filesystem::path> folders_;
    const bool is_default_;
    std::mutex mutex_;  ///< Guards `trusted_`, since a decoder's thread may open a font.
    std::set<std::pair<std::filesystem::path, Use>> trusted_;
};

/// The canonical absolute path, as it will be once any missing folders are created.
std::filesystem::path resolved(const std::filesystem::path& path);

}  // namespace retrofx
