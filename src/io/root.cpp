#include "io/root.h"

#include <algorithm>
#include <climits>

#include <fmt/core.h>

#include "base/error.h"
#include "io/file_context.h"

namespace retrofx {
namespace {

namespace fs = std::filesystem;

bool is_inside(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(path, folder).in2 == folder.end();
}

Root*& current_root() {
    return FileContext::of_this_thread().root;
}

fs::path resolved_folder(const fs::path& folder) {
    std::error_code missing;
    if (!is_directory(folder, missing)) {
        throw InputError(fmt::format("--root {} is not a folder", quote(folder.string())));
    }
    return resolved(folder);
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
fs::path root_to_advise(const std::vector<fs::path>& roots, const fs::path& path) {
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

Root::Root(std::vector<fs::path> folders, bool is_default)
    : folders_(std::move(folders)), is_default_(is_default) {
    expect(current_root() == nullptr, "one root at a time");
    current_root() = this;
}

Root::Root(const fs::path& folder) : Root({resolved_folder(folder)}, false) {}

Root::Root(const Default& folders)
    : Root({resolved("."), resolved(folders.manifest_folder)}, true) {}

Root::~Root() {
    current_root() = nullptr;
}

bool Root::contains(const fs::path& real) const {
    return std::ranges::any_of(folders_,
                               [&](const fs::path& each) { return is_inside(real, each); });
}

void Root::trust(const fs::path& path, Use use) {
    Root* const root = current_root();
    if (root == nullptr) return;
    fs::path walked;
    for (const fs::path& step : absolute_path(path).lexically_normal()) {
        walked = resolved(walked / step);
        if (root->contains(walked)) return;
    }
    const std::scoped_lock lock(root->mutex_);
    root->trusted_.emplace(walked, use);
}

bool Root::allows(const fs::path& path, Use use) {
    Root* const root = current_root();
    if (root == nullptr) return true;
    const fs::path real = resolved(path);
    const auto is_in_root = [&](const fs::path& each) { return root->contains(each); };
    if (is_in_root(real)) {
        return use != Use::Write || std::ranges::all_of(folders_made_aside(path), is_in_root);
    }
    const std::scoped_lock lock(root->mutex_);
    return root->trusted_.contains({real, use}) ||
           (use != Use::List && root->trusted_.contains({real.parent_path(), use}));
}

bool Root::allows_optional(const fs::path& path, Use use) {
    if (allows(path, use)) return true;
    std::error_code missing;
    if (current_root()->is_default_ &&
        (use == Use::List ? is_directory(path, missing) : exists(path, missing))) {
        check(path, use);
    }
    return false;
}

void Root::check(const fs::path& path, Use use) {
    if (allows(path, use)) return;
    const Root& root = *current_root();
    const std::string outside =
        root.is_default_
            ? "the working folder and the manifest's; if you trust the manifest, add --root " +
                  root_to_advise(root.folders_, path).string()
            : "--root";
    throw InputError(fmt::format("cannot {} {}: it leads outside {}",
                                 use == Use::Write ? "write" : "read", quote(path.string()),
                                 outside));
}

}  // namespace retrofx
