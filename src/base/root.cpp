#include "base/root.h"

#include <algorithm>
#include <climits>
#include <mutex>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "base/error.h"

namespace retrofx {
namespace {

namespace fs = std::filesystem;

std::mutex root_mutex;
std::optional<fs::path> root;
std::set<std::pair<fs::path, Use>> trusted;

bool is_inside(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(path, folder).in2 == folder.end();
}

fs::path absolute_path(const fs::path& path) {
    return path.is_absolute() ? path : fs::current_path() / path;
}

/// Writing "../new/../root/a.png" would make the folder "new", which is not on the way to the file.
bool makes_folder_aside(const fs::path& path) {
    fs::path walked;
    for (const fs::path& step : absolute_path(path)) {
        std::error_code missing;
        if (step == ".." && !exists(walked, missing) && !is_inside(resolved(walked), *root)) {
            return true;
        }
        walked /= step;
    }
    return false;
}

}  // namespace

fs::path resolved(const fs::path& path) {
    // Not weakly_canonical(), which stops following links at the first folder that is missing.
    const fs::path whole = absolute_path(path);
    std::error_code missing;
    if (fs::path real = fs::canonical(whole, missing); !missing) return real;
    // The kernel would still follow such a path's links, so it must not pass for a missing file.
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
    expect(!root, "one root at a time");
    root = resolved(folder);
}

Root::~Root() {
    const std::scoped_lock lock(root_mutex);
    root.reset();
    trusted.clear();
}

void Root::trust(const fs::path& path, Use use) {
    const std::scoped_lock lock(root_mutex);
    if (!root) return;
    fs::path walked;
    for (const fs::path& step : absolute_path(path).lexically_normal()) {
        walked = resolved(walked / step);
        if (is_inside(walked, *root)) return;
    }
    trusted.emplace(walked, use);
}

bool Root::allows(const fs::path& path, Use use) {
    const std::scoped_lock lock(root_mutex);
    if (!root) return true;
    const fs::path real = resolved(path);
    if (is_inside(real, *root)) return use != Use::Write || !makes_folder_aside(path);
    return trusted.contains({real, use}) ||
           (use != Use::List && trusted.contains({real.parent_path(), use}));
}

void Root::check(const fs::path& path, Use use) {
    if (allows(path, use)) return;
    throw InputError(fmt::format("cannot {} {}: it leads outside --root",
                                 use == Use::Write ? "write" : "read", quote(path.string())));
}

}  // namespace retrofx
