#pragma once

#include <string>

#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::test {

/// The built program, as the start of a shell command.
constexpr const char* kProgram = "'" RETROFX_BINARY "' ";

inline Finished retrofx(const std::string& arguments) {
    return run(kProgram + arguments);
}

/// Runs the program, which must succeed, and returns its standard output.
inline std::string succeed(const std::string& arguments) {
    const Finished finished = retrofx(arguments);
    CAPTURE(arguments, finished.err);
    REQUIRE(finished.status == 0);
    return finished.out;
}

inline void check_failure(const Finished& finished, int status, const std::string& message) {
    CHECK(finished.status == status);
    CHECK_THAT(finished.err, has(message));
}

}  // namespace retrofx::test
