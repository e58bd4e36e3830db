#include "base/root.h"

#include <algorithm>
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

}  // namespace

fs::path resolved(const fs::path& path) {
    // Step by step: the library stops following links at the first folder that is missing.
    fs::path real;
    for (const fs::path& step : absolute_path(path)) {
        std::error_code unreachable;
        const fs::path next = fs::weakly_canonical(real / step, unreachable);
        real = unreachable ? (real / step).lexically_normal() : next;
    }
    return real.has_filename() ? real : real.parent_path();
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
    return is_inside(real, *root) || trusted.contains({real, use}) ||
           trusted.contains({real.parent_path(), use});
}

void Root::check(const fs::path& path, Use use) {
    if (allows(path, use)) return;
    throw InputError(fmt::format("cannot {} {}: it leads outside --root",
                                 use == Use::Read ? "read" : "write", quote(path.string())));
}

}  // namespace retrofx
