#include "jobs/digests.h"

#include <map>

#include "base/root.h"
#include "media/sha256.h"

namespace retrofx::jobs {
namespace {

namespace fs = std::filesystem;

std::string name_of(const fs::path& file, const fs::path& folder) {
    const fs::path whole = fs::absolute(file).lexically_normal();
    const fs::path start = fs::absolute(folder / ".").lexically_normal();
    const auto tree = [](const fs::path& path) { return *std::next(path.begin()); };
    if (file.is_relative() || !start.has_relative_path() || tree(whole) == tree(start)) {
        return whole.lexically_relative(start);
    }
    return whole.filename().string() + '#' + media::sha256_of_text(whole.string()).substr(0, 8);
}

/// Many jobs of a batch may read one long video.
const std::string& sum_of(const fs::path& file) {
    thread_local std::map<std::tuple<fs::path, fs::file_time_type, std::uintmax_t>, std::string>
        sums;
    std::string& sum = sums[{fs::absolute(file), last_write_time(file), file_size(file)}];
    if (sum.empty()) sum = media::sha256_of_file(file);
    return sum;
}

}  // namespace

Digests digests_of(const std::set<fs::path>& files, const fs::path& folder) {
    Digests digests;
    for (const fs::path& file : files) {
        std::error_code missing;
        if (!Root::allows(file, Use::Read) || !is_regular_file(file, missing)) continue;
        digests.emplace(name_of(file, folder), sum_of(file));
    }
    return digests;
}

}  // namespace retrofx::jobs
