#include "jobs/digests.h"

#include "base/root.h"
#include "media/sha256.h"

namespace retrofx::jobs {

namespace fs = std::filesystem;

Digests digests_of(const std::set<fs::path>& files, const fs::path& folder) {
    Digests digests;
    for (const fs::path& file : files) {
        std::error_code missing;
        if (!Root::allows(file, Use::Read) || !is_regular_file(file, missing)) continue;
        const fs::path name =
            file.is_absolute() && !folder.is_absolute()
                ? file.filename()
                : file.lexically_normal().lexically_proximate(folder.lexically_normal());
        digests.emplace(name, media::sha256_of_file(file));
    }
    return digests;
}

}  // namespace retrofx::jobs
