#include "jobs/batch/manifest/inputs.h"

#include <algorithm>

#include "base/budget.h"
#include "io/input_file.h"
#include "io/root.h"
#include "io/wildcards.h"
#include "jobs/batch/manifest/job_keys.h"
#include "media/read/sequence.h"

namespace retrofx::jobs::batch {
namespace {

namespace fs = std::filesystem;

constexpr const char* kWildcards = "*?[";
/// Listing a folder takes about as long as parsing this many JSON values.
constexpr int kFolderCostInValues = 100;

/// A manifest may not list a folder outside the root, because even file names can be private.
void add_matches(const fs::path& base, const fs::path& folder, const fs::path& pattern,
                 std::vector<std::string>& paths) {
    if (!Root::allows_optional(base / folder, Use::List)) return;
    Budget::spend(Cost::Values, kFolderCostInValues);
    std::error_code error;
    for (fs::directory_iterator entry(base / folder / ".", error), end; !error && entry != end;
         entry.increment(error)) {
        Budget::spend(Cost::Values, 1);
        const fs::path name = entry->path().filename();
        if (fits_wildcards(name, pattern)) paths.push_back(folder / name);
    }
}

/// Expands a pattern relative to `base`. glob() is not used because it follows links outside the
/// root and has no limit on its running time.
std::vector<std::string> walk(const fs::path& base, const fs::path& pattern) {
    std::vector<std::string> paths{""};
    for (const fs::path& step : pattern) {
        std::vector<std::string> next;
        for (const fs::path path : paths) {
            if (step.native().find_first_of(kWildcards) != std::string::npos) {
                add_matches(base, path, step, next);
            } else {
                next.push_back(path / step);
            }
        }
        paths = std::move(next);
    }
    std::erase_if(paths, [&](const fs::path& path) {
        std::error_code missing;
        return !exists(symlink_status(base / path, missing)) ||
               !Root::allows_optional(base / path.parent_path(), Use::List);
    });
    return paths;
}

std::vector<std::string> matches_of(const fs::path& base, const std::string& pattern,
                                    const json::Location& location) {
    if (pattern.find("**") != std::string::npos) {
        location.fail(R"("**" is not supported; list a pattern for each depth of folders)");
    }
    const fs::path fixed_part = pattern.substr(0, pattern.find_first_of(kWildcards));
    location.blame([&] { Root::check(base / fixed_part.parent_path(), Use::List); });

    std::vector<std::string> paths = walk(base, pattern);
    if (paths.empty()) location.fail("no file matches " + quote(pattern));
    std::ranges::sort(paths);
    return paths;
}

}  // namespace

std::vector<Input> find_inputs(const json::Value& written, const Placeholders& names,
                               const fs::path& folder) {
    std::vector<Input> inputs;
    for (const json::Value& each : paths_of("input", written, folder)) {
        const std::string path = names.in_text(each.text());
        std::error_code missing;
        if (path.find_first_of(kWildcards) == std::string::npos ||
            fs::exists(folder / path, missing)) {
            inputs.push_back({path, each.location});
            continue;
        }
        for (std::string& match : matches_of(folder, path, each.location))
            inputs.push_back({std::move(match), each.location, true});
    }
    return inputs;
}

std::string name_of_input(const std::string& path, const fs::path& folder) {
    if (path.starts_with(kBuiltinPrefix))
        return fs::path(path.substr(kBuiltinPrefix.size())).stem();
    if (!media::names_sequence(folder / path)) return fs::path(path).stem();
    std::error_code missing;
    const std::string name =
        name_of_folder(fs::is_directory(folder / path, missing) ? path + '/' : path);
    return name.empty() ? "frames" : name;
}

std::string name_of_folder(const std::string& path) {
    return fs::path(path).lexically_normal().parent_path().filename();
}

}  // namespace retrofx::jobs::batch
