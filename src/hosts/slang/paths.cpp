#include "hosts/slang/paths.h"

#include <algorithm>
#include <string>

#include "hosts/files.h"
#include "io/input_file.h"

namespace retrofx::hosts::slang {
namespace {

namespace fs = std::filesystem;

/// Wildcards for the core, the game and their aspect ratios have no value here, and are left in.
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

}  // namespace

fs::path find_file(std::string_view written, const json::Location& holder) {
    const fs::path& folder = holder.origin->folder;
    std::string path(written);
    std::ranges::replace(path, '\\', '/');

    const std::string filled = with_wildcards_filled(path, holder.origin->name);
    if (filled != path && input_exists(folder / filled)) return folder / filled;
    return Files::find(folder, path).value_or(folder / path);
}

}  // namespace retrofx::hosts::slang
