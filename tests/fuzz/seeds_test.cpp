#include <set>

#include "fuzz/targets.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::test {

// A seed that is refused would leave the fuzzer at the parser's first check.
TEST_CASE("every fuzz target has seeds, and accepts them") {
    const std::filesystem::path seeds = RETROFX_SOURCE_DIR "/tests/fuzz/seeds";
    std::set<std::string> names;
    for (const fuzz::Target& target : fuzz::targets()) {
        names.insert(target.name);
        for (const std::string& seed : list_folder(seeds / target.name)) {
            CAPTURE(target.name, seed);
            CHECK_NOTHROW(target.run(read_file(seeds / target.name / seed)));
        }
    }
    CHECK(list_folder(seeds) == std::vector(names.begin(), names.end()));
}

}  // namespace retrofx::test
