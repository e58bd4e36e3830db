#include "jobs/batch/inputs.h"

#include <algorithm>
#include <span>

#include <glob.h>

#include "base/root.h"
#include "jobs/batch/job_keys.h"
#include "media/sequence.h"

namespace retrofx::jobs::batch {
namespace {

namespace fs = std::filesystem;

constexpr const char* kWildcards = "*?[";

std::vector<std::string> matches_of(const json::Value& written) {
    const std::string& pattern = written.text();
    if (pattern.find("**") != std::string::npos) {
        written.location.fail(R"("**" is not supported; list a pattern for each depth of folders)");
    }
    const fs::path fixed_part = pattern.substr(0, pattern.find_first_of(kWildcards));
    written.location.blame([&] { Root::check(fixed_part.parent_path(), Use::Read); });

    glob_t found{};
    const std::unique_ptr<glob_t, decltype(&globfree)> owner(&found, globfree);
    ::glob(pattern.c_str(), GLOB_NOSORT | GLOB_NOESCAPE, nullptr, &found);
    std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);

    // Even the names in a folder outside the root are not for a manifest to see.
    std::erase_if(
        paths, [](const fs::path& path) { return !Root::allows(path.parent_path(), Use::Read); });
    if (paths.empty()) written.location.fail("no file matches " + quote(pattern));
    std::ranges::sort(paths);
    return paths;
}

}  // namespace

std::vector<std::string> find_inputs(const json::Value& written) {
    std::vector<std::string> inputs;
    for (const json::Value& each : texts_of("input", written)) {
        const std::string& path = each.text();
        std::error_code missing;
        if (path.find_first_of(kWildcards) == std::string::npos || fs::exists(path, missing)) {
            inputs.push_back(path);
            continue;
        }
        std::ranges::move(matches_of(each), std::back_inserter(inputs));
    }
    return inputs;
}

std::string name_of_input(const std::string& path) {
    if (!media::names_sequence(path)) return fs::path(path).stem();
    std::error_code missing;
    const fs::path folder =
        fs::is_directory(path, missing) ? fs::path(path) : fs::path(path).parent_path();
    const fs::path name = (folder / "").lexically_normal().parent_path().filename();
    return name.empty() ? "frames" : name;
}

}  // namespace retrofx::jobs::batch
