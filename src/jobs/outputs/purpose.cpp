#include "jobs/outputs/purpose.h"

#include <cctype>
#include <cstdlib>
#include <initializer_list>
#include <string_view>

#include <fmt/core.h>

#include "base/error.h"
#include "io/peek.h"
#include "io/root.h"
#include "media/write/png_mark.h"

namespace retrofx::jobs {
namespace {

namespace fs = std::filesystem;

/// Text files are known by their first or last lines, since a report may be too large to parse.
constexpr std::size_t kPeekBytes = 16384;

/// A formatter, or Git's line ends, must not make a file a stranger's.
std::string without_spaces(std::string text) {
    std::erase_if(text, [](unsigned char each) { return std::isspace(each) != 0; });
    return text;
}

/// Whether the file, without its white space, has `start` and then each of `pieces` in order.
bool opens_with(const fs::path& file, std::string_view start,
                std::initializer_list<std::string_view> pieces) {
    const std::string text = without_spaces(peek_start(file, kPeekBytes));
    std::size_t at = text.starts_with(start) ? start.size() : std::string::npos;
    for (const std::string_view piece : pieces) at = text.find(piece, at);
    return at != std::string::npos;
}

/// From "meta" to the end, without white space. Empty unless the atlas is retrofx's.
std::string atlas_meta(const fs::path& file) {
    const std::string text = without_spaces(peek_end(file, kPeekBytes));
    const std::size_t start = text.find(R"("meta":{"app":"retrofx",)");
    return start == std::string::npos ? "" : text.substr(start);
}

/// An atlas with no "version" is from retrofx 0.2, whose image had no mark.
bool is_image_of_old_atlas(const fs::path& image) {
    const auto fits = [&](const char* extension) {
        const std::string meta = atlas_meta(fs::path(image).replace_extension(extension));
        const auto number_after = [&](std::string_view key) {
            const std::size_t at = meta.find(key);
            if (at == std::string::npos) return 0;
            return static_cast<int>(std::strtol(&meta[at + key.size()], nullptr, 10));
        };
        return !meta.empty() && meta.find(R"("version":)") == std::string::npos &&
               media::is_bare_png(image, {number_after(R"("w":)"), number_after(R"("h":)")});
    };
    return fits(".json") || fits(".JSON");
}

bool is_report(const fs::path& file) {
    return opens_with(file, R"({"retrofx":")", {R"("preset":)", R"("renderer":)"}) ||
           opens_with(file, R"({"retrofx":")", {R"("manifest":)", R"("counts":)"});
}

/// retrofx 0.2 wrote no comment. Its suite is named after the manifest, and never has errors.
bool is_junit_report(const fs::path& file) {
    const std::string prolog = R"(<?xmlversion="1.0"encoding="UTF-8"?>)";
    return opens_with(file, prolog + "<!--Writtenbyretrofx", {}) ||
           opens_with(
               file, prolog + R"(<testsuites><testsuitename=")",
               {R"(.json"tests=")", R"("failures=")", R"("errors="0"skipped=")", R"("time=")"});
}

bool is_gallery(const fs::path& file) {
    return opens_with(file, "<!doctypehtml>", {"script-src'none'", "</h1><p>", "s,byretrofx"});
}

/// Whatever lies in retrofx's own folder may be a record that a merge has damaged.
bool is_record(const fs::path& file) {
    return resolved(file).parent_path().filename() == ".retrofx" ||
           opens_with(file, R"({"retrofx":")", {R"("settings":)", R"("inputs":)"});
}

}  // namespace

void refuse_foreign_file(const fs::path& file, Purpose purpose, const std::string& name) {
    std::error_code missing;
    // "new/../a.json" names no file yet, but will be "a.json" once its folder is made.
    const fs::path entry = resolved(file.parent_path()) / file.filename();
    const auto require = [&](bool (*is_own)(const fs::path&), std::string_view kind) {
        // An empty file, as from mktemp, holds nothing to lose.
        if (!is_regular_file(entry, missing) || fs::is_empty(entry, missing) || is_own(entry))
            return;
        throw InputError(fmt::format(
            "{} would replace {}, which retrofx did not write as one: pick another name, or remove "
            "that file",
            kind, quote(name)));
    };
    switch (purpose) {
        case Purpose::Media: return;
        case Purpose::Atlas:
            return require([](const fs::path& atlas) { return !atlas_meta(atlas).empty(); },
                           "a sprite sheet's atlas");
        case Purpose::SheetImage:
            return require(
                [](const fs::path& image) {
                    return media::has_mark(image, media::kSpriteSheetMark) ||
                           is_image_of_old_atlas(image);
                },
                "a sprite sheet's image");
        case Purpose::Report: return require(is_report, "the report");
        case Purpose::JunitReport: return require(is_junit_report, "the JUnit report");
        case Purpose::Gallery: return require(is_gallery, "the gallery");
        case Purpose::Record: return require(is_record, "a batch's record");
        case Purpose::Preset:
            if (!exists(symlink_status(entry, missing))) return;
            throw InputError(quote(name) + " exists already; remove it or pick another name");
    }
}

}  // namespace retrofx::jobs
