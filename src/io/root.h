#pragma once

#include <filesystem>

namespace retrofx {

enum class Use { Read, Write, List };

/// Keeps every InputFile and PendingFile inside some folders while it lives, wherever links lead.
/// One may live at a time.
class Root {
public:
    /// The folder that --root names.
    explicit Root(const std::filesystem::path& folder);

    /// A batch's default: the working folder and the manifest's. An error then says which --root
    /// would allow the path.
    struct Default {
        std::filesystem::path manifest_folder;
    };
    explicit Root(const Default& folders);

    ~Root();
    Root(const Root&) = delete;
    Root& operator=(const Root&) = delete;

    /// Lets a file outside be used, or a folder's files, because the command or the system named
    /// it. A path that passes through the root gets no such trust: it may be a link that a stranger
    /// made.
    static void trust(const std::filesystem::path& path, Use use);

    /// With no Root, everything is allowed.
    static bool allows(const std::filesystem::path& path, Use use);

    /// For a file that is used only if it exists, or a folder to search. --root hides those outside
    /// it. The default root throws instead, since nobody asked for them to be left out.
    static bool allows_optional(const std::filesystem::path& path, Use use);

    /// Throws an InputError that is the same whether or not the file exists.
    static void check(const std::filesystem::path& path, Use use);
};

/// The absolute path with every link followed, as it will be once its missing folders are made.
std::filesystem::path resolved(const std::filesystem::path& path);

}  // namespace retrofx
