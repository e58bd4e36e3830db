#include "hosts/files.h"

#include <set>

#include "base/limits.h"
#include "base/strings.h"
#include "io/input_file.h"
#include "io/input_log.h"
#include "io/root.h"
#include "io/utf8.h"

namespace retrofx::hosts {
namespace {

namespace fs = std::filesystem;

/// Looks up `name` case-insensitively. Returns it unchanged if nothing matches or listing is
/// denied.
fs::path name_like(const fs::path& name, const fs::path& folder) {
    std::error_code error;
    if (!Root::allows(folder, Use::List) || exists(folder / name, error)) return name;
    std::set<fs::path> alike;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
        const fs::path each = entry->path().filename();
        if (lower_case(each.string()) == lower_case(name.string())) alike.insert(each);
    }
    return alike.empty() ? name : *alike.begin();
}

}  // namespace

SourceFile Files::read(const std::filesystem::path& path) {
    const std::string bytes = InputFile(path).read_all(limits::kShaderBytes);
    const std::optional<std::string_view> contents = text_contents(bytes);
    if (!contents) throw InputError(quote(path.string()) + " is UTF-16; save it as UTF-8");
    std::string text(*contents);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
    }
    std::erase(text, '\r');

    const json::Origin origin{path.lexically_normal().string(), path.parent_path()};
    return {path, std::move(text), {std::make_shared<const json::Origin>(origin), 1}};
}

std::optional<fs::path> Files::find(const fs::path& folder, const fs::path& path) {
    if (input_exists(folder / path)) return folder / path;
    fs::path found = folder;
    for (const fs::path& part : path) {
        found /= name_like(part, found.empty() ? "." : found);
        std::error_code missing;
        if (Root::allows(found, Use::Read) && !exists(found, missing)) return std::nullopt;
    }
    return input_exists(found) ? std::optional(found) : std::nullopt;
}

}  // namespace retrofx::hosts
