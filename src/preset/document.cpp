#include "preset/document.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/embedded.h"
#include "io/extension.h"
#include "io/input_file.h"
#include "io/utf8.h"
#include "json/parse.h"
#include "media/read/text_kind.h"

namespace retrofx::preset {
namespace {

json::Value checked(json::Value document) {
    if (!document.is_object()) document.fail_expecting("a preset", "an object");

    // The version is checked first, because a newer format may have keys that this one lacks.
    const json::Value* version = document.find("version");
    if (version != nullptr && version->is_number() && version->number() > kFormatVersion) {
        version->location.fail(
            fmt::format("this preset is version {}, and needs a newer retrofx; this one reads {}",
                        version->number(), kFormatVersion));
    }
    return document;
}

/// Images and videos have a zero byte near their start. Text has none unless it is UTF-16.
bool is_binary(const std::filesystem::path& path) {
    std::vector<std::uint8_t> start(256);
    start.resize(InputFile(path).read_at(0, start));
    return std::ranges::count(start, 0) > 0 && !is_utf16(std::string(start.begin(), start.end()));
}

/// Whether the file is a map, an atlas or a cast. Their marks could also be a preset's text.
bool is_project_file(const std::filesystem::path& path) {
    if (media::text_kind(path) == media::TextKind::Other) return false;
    try {
        const json::Value document = json::parse_file(path);
        return document.find("source") == nullptr && document.find("effects") == nullptr;
    } catch (const InputError&) {
        return extension_of(path) != ".json";
    }
}

}  // namespace

std::vector<std::string> builtin_names() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.name.starts_with("presets/")) {
            names.push_back(std::filesystem::path(file.name).stem());
        }
    }
    std::ranges::sort(names);
    return names;
}

std::string_view builtin_text(const std::string& name, const std::filesystem::path& folder) {
    if (const auto text = find_embedded("presets/" + name + ".json")) return *text;
    std::error_code missing;
    const std::string file = name + ".json";
    const std::string advice = std::filesystem::is_regular_file(folder / file, missing)
                                   ? "; did you mean the file " + quote(file) + '?'
                                   : suggest(name, builtin_names());
    throw InputError("there is no built-in preset " + quote(name) + advice);
}

json::Value read_builtin(const std::string& name, const std::filesystem::path& folder) {
    return checked(
        json::parse(builtin_text(name, folder), {std::string(kBuiltinPrefix) + name, folder}));
}

json::Value read_file(const std::filesystem::path& path) {
    if ((extension_of(path) != ".json" && is_binary(path)) || is_project_file(path)) {
        throw InputError(fmt::format(
            "{} is not a preset; give footage after -i, as in: retrofx render none -i FILE",
            quote(path.string())));
    }
    return checked(json::parse_file(path));
}

bool names_file(const std::string& name_or_path, const std::filesystem::path& folder) {
    std::error_code missing;
    return name_or_path.find_first_of("./") != std::string::npos ||
           std::filesystem::is_regular_file(folder / name_or_path, missing);
}

}  // namespace retrofx::preset
