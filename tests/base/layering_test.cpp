#include <algorithm>
#include <array>

#include "base/strings.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

constexpr std::array<std::string_view, 20> kFolders{
    "base",  "io",       "json",  "param", "geom",  "text",    "gl",     "gif",    "png",  "media",
    "tiled", "analysis", "graph", "scene", "hosts", "effects", "preset", "render", "jobs", "cli"};

/// The start of a library's header names, and the one folder that may include them.
constexpr std::pair<std::string_view, std::string_view> kLibraryOwners[] = {
    {"epoxy/", "gl"},      {"EGL/", "gl"},       {"GL", "gl"},          {"libav", "media"},
    {"libsw", "media"},    {"stb", "media"},     {"freetype/", "text"}, {"fontconfig/", "text"},
    {"lcms2", "media"},    {"jpeglib", "media"}, {"avif/", "media"},    {"jxl/", "media"},
    {"glslang/", "hosts"}, {"spirv", "hosts"},   {"hb", "text"},        {"fribidi", "text"},
    {"isa-l", "png"},      {"ebur128", "media"}, {"pugixml", "tiled"},  {"zstd", "tiled"}};

/// Past the end for an unlisted folder.
std::size_t rank_of(std::string_view folder) {
    return std::find(kFolders.begin(), kFolders.end(), folder) - kFolders.begin();
}

/// Whether a file in `folder` may hold this line.
bool allows(std::string_view folder, std::string_view line) {
    line = trim(line);
    // A thread that start_thread() did not start has no --root. The GIF encoder cannot open files.
    for (const std::string_view start : {"std::async", "std::jthread", "std::thread "}) {
        if (line.find(start) != std::string_view::npos) return folder == "io" || folder == "gif";
    }
    if (!line.starts_with('#') || !trim(line.substr(1)).starts_with("include")) return true;
    const std::size_t opening = line.find_first_of("\"<");
    const std::string_view header = line.substr(opening + 1);
    for (const auto& [start, owner] : kLibraryOwners) {
        if (header.starts_with(start)) return folder == owner;
    }
    const std::string_view target = header.substr(0, header.find('/'));
    if (rank_of(target) == kFolders.size()) return line.at(opening) == '<';
    return rank_of(target) <= rank_of(folder) && (folder != "graph" || target != "gl");
}

}  // namespace

TEST_CASE("the layering rules distinguish a valid include from one that breaks them") {
    CHECK(allows("param", R"(#include "json/value.h")"));
    CHECK(allows("gl", "#include <epoxy/gl.h>"));
    CHECK(allows("base", "#include <sys/stat.h>"));
    CHECK_FALSE(allows("json", R"(#include "param/spec.h")"));
    CHECK_FALSE(allows("json", "#  include <param/spec.h>"));
    CHECK_FALSE(allows("json", R"(#include "../param/spec.h")"));
    CHECK_FALSE(allows("graph", R"(#include "gl/context.h")"));
    CHECK_FALSE(allows("render", "auto done = std::async(work);"));
    CHECK_FALSE(allows("render", "#include <EGL/egl.h>"));
    CHECK_FALSE(allows("gif", "#include <libavutil/frame.h>"));
    CHECK_FALSE(allows("text", "#include <stb/stb_image.h>"));
}

TEST_CASE("each folder includes only earlier folders and its own libraries") {
    const std::filesystem::path root = RETROFX_SOURCE_DIR "/src";
    REQUIRE(exists(root / "base"));
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
        if (!entry.is_regular_file()) continue;
        const std::filesystem::path file = entry.path().lexically_relative(root);
        const std::string folder = *file.begin();
        CAPTURE(file);
        CHECK(rank_of(folder) < kFolders.size());
        if (file.extension() != ".h" && file.extension() != ".cpp") continue;

        const std::string code = read_file(entry.path());
        for (const std::string_view line : split(code, '\n')) {
            if (!allows(folder, line)) FAIL_CHECK("not allowed here: " << line);
        }
    }
}

}  // namespace retrofx::test
