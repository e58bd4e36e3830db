#include "jobs/digests.h"

#include <map>

#include "io/root.h"
#include "media/sha256.h"

namespace retrofx::jobs {
namespace {

namespace fs = std::filesystem;

std::string name_of(const fs::path& file, const fs::path& folder) {
    const fs::path whole = fs::absolute(file).lexically_normal();
    const fs::path start = resolved(folder);
    const auto tree = [](const fs::path& path) { return *std::next(path.begin()); };
    const bool is_named_from_folder =
        file.is_relative() || (!folder.empty() && file.native().starts_with(folder.native()));
    if (is_named_from_folder || !start.has_relative_path() || tree(whole) == tree(start)) {
        return whole.lexically_relative(start);
    }
    return whole.filename().string() + '#' + media::sha256_of_text(whole.string()).substr(0, 8);
}

}  // namespace

std::set<fs::path> files_among(std::set<fs::path> paths) {
    std::erase_if(paths, [](const fs::path& path) {
        std::error_code missing;
        return !Root::allows(path, Use::Read) || !is_regular_file(path, missing);
    });
    return paths;
}

const std::string& digest_of_file(const fs::path& file) {
    thread_local std::map<std::tuple<fs::path, fs::file_time_type, std::uintmax_t>, std::string>
        sums;
    std::error_code built_in;
    std::string& sum =
        sums[{fs::absolute(file), last_write_time(file, built_in), file_size(file, built_in)}];
    if (sum.empty()) sum = media::sha256_of_file(file);
    return sum;
}

Digests digests_of(const std::set<fs::path>& files, const fs::path& folder) {
    Digests digests;
    for (const fs::path& file : files_among(files)) {
        digests.emplace(name_of(file, folder), digest_of_file(file));
    }
    return digests;
}

}  // namespace retrofx::jobs
