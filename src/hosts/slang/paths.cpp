#include "hosts/slang/paths.h"

#include <algorithm>
#include <optional>
#include <string>

#include "base/strings.h"
#include "hosts/files.h"

namespace retrofx::hosts::slang {
namespace {

namespace fs = std::filesystem;

/// Those for the core, the game and their shapes have no value here, and so are left as they are.
std::string with_wildcards_filled(std::string path, const fs::path& preset) {
    const std::pair<std::string_view, std::string> wildcards[] = {
        {"$PRESET$", preset.stem()},
        {"$PRESET_DIR$", preset.parent_path().filename()},
        {"$VID-DRV$", "glcore"},
        {"$VID-DRV-SHADER-EXT$", "slang"},
        {"$VID-DRV-PRESET-EXT$", "slangp"},
        {"$CORE-REQ-ROT$", "CORE-REQ-ROT-0"},
        {"$VID-USER-ROT$", "VID-USER-ROT-0"},
        {"$VID-FINAL-ROT$", "VID-FINAL-ROT-0"},
        {"$SCREEN-ORIENT$", "SCREEN-ORIENT-0"},
    };
    for (const auto& [wildcard, value] : wildcards) {
        const std::size_t at = path.find(wildcard);
        if (at != std::string::npos) path.replace(at, wildcard.size(), value);
    }
    return path;
}

std::optional<fs::path> entry_in_any_case(const fs::path& folder, const fs::path& name) {
    std::error_code ignored;
    if (exists(folder / name, ignored)) return folder / name;
    std::optional<fs::path> found;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const fs::path each = entry.path().filename();
        if (lower_case(each.string()) != lower_case(name.string())) continue;
        if (!found || folder / each < *found) found = folder / each;
    }
    return found;
}

/// Most shaders are written on Windows, where capitals do not count.
std::optional<fs::path> file_in_any_case(const fs::path& folder, const fs::path& path) {
    if (Files::has(folder / path)) return folder / path;
    std::optional<fs::path> found = folder;
    for (const fs::path& part : path) {
        if (found) found = entry_in_any_case(*found, part);
    }
    return found;
}

}  // namespace

fs::path find_file(std::string_view written, const json::Location& holder) {
    const fs::path& folder = holder.origin->folder;
    std::string path(written);
    std::ranges::replace(path, '\\', '/');

    const std::string filled = with_wildcards_filled(path, holder.origin->name);
    if (filled != path && Files::has(folder / filled)) return folder / filled;
    return file_in_any_case(folder, path).value_or(folder / path);
}

}  // namespace retrofx::hosts::slang
