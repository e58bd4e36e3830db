#include "hosts/godot/resources/uids.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>

#include <fmt/core.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"
#include "hosts/files.h"
#include "io/input_file.h"
#include "io/input_log.h"
#include "io/root.h"

namespace retrofx::hosts::godot {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPrefix = "uid://";
constexpr int kMaxEntries = 200'000;
constexpr std::size_t kHeadingBytes = 4096;

/// The files that declare UIDs, in search order: for shaders, images, other resources and scenes.
constexpr std::array<std::string_view, 4> kHolderExtensions{".uid", ".import", ".tres", ".tscn"};

/// Whether the file declares the UID of another file, whose name is its own without the extension.
bool is_sidecar(const fs::path& file) {
    return file.extension() == ".uid" || file.extension() == ".import";
}

bool is_holder(const fs::path& file) {
    // Most of a project's .uid files belong to scripts, which no material uses.
    if (file.stem().extension() == ".gd" || file.stem().extension() == ".cs") return false;
    return std::ranges::count(kHolderExtensions, file.extension().string()) > 0;
}

/// Only the start is read, so a large or broken scene elsewhere in the project does no harm.
std::string uid_stated_in(const fs::path& holder) try {
    std::vector<std::uint8_t> bytes(kHeadingBytes);
    const auto length = static_cast<std::ptrdiff_t>(InputFile(holder).read_at(0, bytes));
    std::string text(bytes.begin(), bytes.begin() + length);
    // UIDs after the heading refer to other files.
    if (!is_sidecar(holder)) text = text.substr(0, text.find(']'));
    const std::size_t start = text.find(kPrefix);
    if (start == std::string::npos) return "";
    return text.substr(start, text.find_first_of("\" \t\r\n", start) - start);
} catch (const InputError&) {
    return "";
}

/// Godot skips hidden folders, those with a .gdignore, and other projects.
bool is_skipped(const fs::path& folder) {
    std::error_code missing;
    return !Root::allows(folder, Use::List) || exists(folder / ".gdignore", missing) ||
           exists(folder / "project.godot", missing);
}

/// Lists the files that declare UIDs. Returns nullopt if the tree has too many entries.
std::optional<std::set<fs::path>> holders_under(const fs::path& top) {
    std::set<fs::path> holders;
    if (!Root::allows(top, Use::List)) return holders;
    std::set<fs::path> visited;
    int entries = 0;
    for (std::deque<fs::path> folders{top}; !folders.empty(); folders.pop_front()) {
        std::error_code error;
        if (!visited.insert(canonical(folders.front(), error)).second) continue;
        std::set<fs::path> inner;
        for (fs::directory_iterator entry(folders.front(), error);
             entry != fs::directory_iterator(); entry.increment(error)) {
            if (++entries > kMaxEntries) return std::nullopt;
            const fs::path& path = entry->path();
            if (path.filename().native().starts_with('.')) continue;
            std::error_code broken_link;
            if (entry->is_directory(broken_link)) {
                if (!is_skipped(path)) inner.insert(path);
            } else if (is_holder(path) && Root::allows(path, Use::Read)) {
                holders.insert(path.lexically_normal());
            }
        }
        folders.insert(folders.end(), inner.begin(), inner.end());
    }
    return holders;
}

FileStamp stamp_of_holders(const fs::path& top) {
    FileStamp names = 0;
    for (const fs::path& each : holders_under(top).value_or(std::set<fs::path>())) {
        names = hash_text(names, each.native());
    }
    return names;
}

}  // namespace

bool is_uid(std::string_view name) {
    return name.starts_with(kPrefix);
}

std::string uid_of(const fs::path& file) {
    if (is_holder(file)) return uid_stated_in(file);
    for (const char* extension : {".uid", ".import"}) {
        const fs::path sidecar = file.string() + extension;
        if (input_exists(sidecar)) return uid_stated_in(sidecar);
    }
    return "";
}

fs::path UidIndex::find(const std::string& uid) {
    if (!holders_) holders_ = holders_under(folder_);
    if (!holders_) {
        throw InputError(fmt::format(
            "cannot look for {}: {} holds more than {} files; put an empty file named .gdignore "
            "in each large folder that Godot does not need",
            quote(uid), quote(folder_.string()), kMaxEntries));
    }
    for (const std::string_view extension : kHolderExtensions) {
        const auto [known, is_new] = files_.try_emplace(extension);
        if (is_new) {
            for (const fs::path& holder : *holders_) {
                if (holder.extension() != extension) continue;
                known->second[uid_stated_in(holder)].push_back(
                    is_sidecar(holder) ? fs::path(holder).replace_extension() : holder);
            }
        }
        // A file moved outside the editor may have left a stale sidecar.
        std::vector<fs::path> files = known->second[uid];
        std::erase_if(files, [](const fs::path& file) { return !input_exists(file); });
        const auto is_other = [&](const fs::path& file) { return !equivalent(file, files[0]); };
        if (const auto other = std::ranges::find_if(files, is_other); other != files.end()) {
            throw InputError(
                fmt::format("both {} and {} have the ID {}; remove the one that is a copy",
                            quote(files[0].string()), quote(other->string()), quote(uid)));
        }
        if (!files.empty()) return files[0];
    }
    // Log the search, so that --watch notices when the file appears.
    InputLog::note(folder_ / "*.uid", [top = folder_] { return stamp_of_holders(top); });
    return {};
}

}  // namespace retrofx::hosts::godot
