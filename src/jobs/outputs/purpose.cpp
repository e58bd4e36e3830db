#include "jobs/outputs/purpose.h"

#include <cctype>
#include <initializer_list>
#include <string_view>

#include <fmt/core.h>

#include "base/error.h"
#include "io/peek.h"
#include "io/root.h"

namespace retrofx::jobs {
namespace {

namespace fs = std::filesystem;

/// Text files are recognised by their start, because a report may be too large to parse.
constexpr std::size_t kPeekBytes = 16384;

/// Whitespace is ignored, so that reformatting or Git's line endings do not make a file foreign.
std::string without_spaces(std::string text) {
    std::erase_if(text, [](unsigned char each) { return std::isspace(each) != 0; });
    return text;
}

/// Whether the file, without whitespace, begins with `start` and then contains `pieces` in order.
bool opens_with(const fs::path& file, std::string_view start,
                std::initializer_list<std::string_view> pieces) {
    const std::string text = without_spaces(peek_start(file, kPeekBytes));
    std::size_t at = text.starts_with(start) ? start.size() : std::string::npos;
    for (const std::string_view piece : pieces) at = text.find(piece, at);
    return at != std::string::npos;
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

/// Any file in a .retrofx folder counts, because it may be a record that a merge has damaged.
bool is_record(const fs::path& file) {
    return resolved(file).parent_path().filename() == ".retrofx" ||
           opens_with(file, R"({"retrofx":")", {R"("settings":)", R"("inputs":)"});
}

/// "new/../a.json" names no file yet, but will be "a.json" once its folder is created.
fs::path entry_of(const fs::path& file) {
    return resolved(file.parent_path()) / file.filename();
}

}  // namespace

void refuse_foreign_file(const fs::path& file, const media::OverwriteGuard& guard,
                         const std::string& name) {
    if (guard.is_own == nullptr) return;
    const fs::path entry = entry_of(file);
    std::error_code missing;
    // An empty file, such as one from mktemp, holds nothing to lose.
    if (!is_regular_file(entry, missing) || fs::is_empty(entry, missing) || guard.is_own(entry)) {
        return;
    }
    throw InputError(fmt::format(
        "{} would replace {}, which retrofx did not write as one: pick another name, or remove "
        "that file",
        guard.description, quote(name)));
}

void refuse_foreign_file(const fs::path& file, Purpose purpose, const std::string& name) {
    const auto require = [&](bool (*is_own)(const fs::path&), const char* description) {
        refuse_foreign_file(file, {description, is_own}, name);
    };
    std::error_code missing;
    switch (purpose) {
        case Purpose::Media: return;
        case Purpose::Report: return require(is_report, "the report");
        case Purpose::JunitReport: return require(is_junit_report, "the JUnit report");
        case Purpose::Gallery: return require(is_gallery, "the gallery");
        case Purpose::Record: return require(is_record, "a batch's record");
        case Purpose::Preset:
            if (!exists(symlink_status(entry_of(file), missing))) return;
            throw InputError(quote(name) + " exists already; remove it or pick another name");
    }
}

}  // namespace retrofx::jobs
