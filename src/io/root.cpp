#include "io/root.h"

#include <algorithm>
#include <climits>
#include <mutex>
#include <set>
#include <vector>

#include <fmt/core.h>

#include "base/error.h"

namespace retrofx {
namespace {

namespace fs = std::filesystem;

std::mutex root_mutex;
std::vector<fs::path> roots;  ///< Resolved paths. A default root lists the working folder first.
bool is_default = false;
std::set<std::pair<fs::path, Use>> trusted;

bool is_inside(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(path, folder).in2 == folder.end();
}

bool is_inside_root(const fs::path& real) {
    return std::ranges::any_of(roots, [&](const fs::path& root) { return is_inside(real, root); });
}

fs::path absolute_path(const fs::path& path) {
    return path.is_absolute() ? path : fs::current_path() / path;
}

/// The folders that a write would create as a side effect: "new" for "../new/../root/a.png".
std::vector<fs::path> folders_made_aside(const fs::path& path) {
    std::vector<fs::path> folders;
    fs::path walked;
    for (const fs::path& step : absolute_path(path)) {
        std::error_code missing;
        if (step == ".." && !exists(walked, missing)) folders.push_back(resolved(walked));
        walked /= step;
    }
    return folders;
}

/// The deepest folder that contains the default root and `path`, relative to the working folder.
fs::path root_to_advise(const fs::path& path) {
    std::vector<fs::path> needed = folders_made_aside(path);
    needed.push_back(resolved(path));
    needed.insert(needed.end(), roots.begin(), roots.end());
    fs::path folder = roots.front();
    for (const fs::path& each : needed) {
        while (!is_inside(each, folder)) folder = folder.parent_path();
    }
    return folder.lexically_relative(roots.front());
}

}  // namespace

fs::path resolved(const fs::path& path) {
    // weakly_canonical() is unsuitable: it stops following links at the first missing folder.
    const fs::path whole = absolute_path(path);
    std::error_code missing;
    if (fs::path real = fs::canonical(whole, missing); !missing) return real;
    // The kernel would still follow this path's links, so it must not be treated as missing.
    if (missing == std::errc::filename_too_long || whole.native().size() >= PATH_MAX ||
        whole.filename().native().size() > NAME_MAX) {
        throw InputError(fmt::format("the path {} is too long", quote(path.string())));
    }
    const fs::path last = (resolved(whole.parent_path()) / whole.filename()).lexically_normal();
    if (fs::path real = fs::canonical(last, missing); !missing) return real;
    return last.has_filename() ? last : last.parent_path();
}

Root::Root(const fs::path& folder) {
    std::error_code missing;
    if (!is_directory(folder, missing)) {
        throw InputError(fmt::format("--root {} is not a folder", quote(folder.string())));
    }
    const std::scoped_lock lock(root_mutex);
    expect(roots.empty(), "one root at a time");
    roots = {resolved(folder)};
    is_default = false;
}

Root::Root(const Default& folders) {
    const std::scoped_lock lock(root_mutex);
    expect(roots.empty(), "one root at a time");
    roots = {resolved("."), resolved(folders.manifest_folder)};
    is_default = true;
}

Root::~Root() {
    const std::scoped_lock lock(root_mutex);
    roots.clear();
    trusted.clear();
}

void Root::trust(const fs::path& path, Use use) {
    const std::scoped_lock lock(root_mutex);
    if (roots.empty()) return;
    fs::path walked;
    for (const fs::path& step : absolute_path(path).lexically_normal()) {
        walked = resolved(walked / step);
        if (is_inside_root(walked)) return;
    }
    trusted.emplace(walked, use);
}

bool Root::allows(const fs::path& path, Use use) {
    const std::scoped_lock lock(root_mutex);
    if (roots.empty()) return true;
    const fs::path real = resolved(path);
    if (is_inside_root(real)) {
        return use != Use::Write || std::ranges::all_of(folders_made_aside(path), is_inside_root);
    }
    return trusted.contains({real, use}) ||
           (use != Use::List && trusted.contains({real.parent_path(), use}));
}

bool Root::allows_optional(const fs::path& path, Use use) {
    if (allows(path, use)) return true;
    std::error_code missing;
    if (is_default && (use == Use::List ? is_directory(path, missing) : exists(path, missing))) {
        check(path, use);
    }
    return false;
}

void Root::check(const fs::path& path, Use use) {
    if (allows(path, use)) return;
    const std::scoped_lock lock(root_mutex);
    const std::string outside =
        is_default
            ? "the working folder and the manifest's; if you trust the manifest, add --root " +
                  root_to_advise(path).string()
            : "--root";
    throw InputError(fmt::format("cannot {} {}: it leads outside {}",
                                 use == Use::Write ? "write" : "read", quote(path.string()),
                                 outside));
}

}  // namespace retrofx
