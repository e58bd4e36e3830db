#include "io/file_context.h"

#include "io/input_file.h"
#include "io/input_log.h"
#include "io/pending_file.h"
#include "io/root.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::test {

TEST_CASE("a root and a log reach the threads that their work starts, and no others") {
    const Scratch scratch;
    for (const char* name : {"in/own.txt", "outside.txt"}) write_file(name, "text");
    const auto reader_of = [](const char* name) {
        return [name] { return InputFile(name).size(); };
    };

    const Root root("in");
    const InputLog log;
    CHECK(start_thread(reader_of("in/own.txt")).get() == 4);
    CHECK_THROWS_WITH(start_thread(reader_of("outside.txt")).get(), has("leads outside --root"));
    CHECK(std::async(std::launch::async, reader_of("outside.txt")).get() == 4);
    CHECK(log.paths() == std::set<std::filesystem::path>{"in/own.txt"});
}

}  // namespace retrofx::test
