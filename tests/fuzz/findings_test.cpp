// What the fuzzers have found, each cut down to its cause.

#include "fuzz/targets.h"
#include "support/catch.h"

namespace retrofx::test {

TEST_CASE("a cast may ask the terminal for its settings") {
    CHECK_NOTHROW(fuzz::target_named("cast").run("-- output\n\x1bP$qTruem\x1b\\"));
}

}  // namespace retrofx::test
