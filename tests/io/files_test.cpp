#include <sys/stat.h>

#include "base/error.h"
#include "io/input_file.h"
#include "io/pending_file.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::test {

TEST_CASE("a pending file leaves the old one until it is committed") {
    const Scratch scratch;
    write_file("out.txt", "old");
    {
        const PendingFile abandoned("out.txt");
        abandoned.write("new");
    }
    CHECK(read_file("out.txt") == "old");
    CHECK(list_folder() == std::vector<std::string>{"out.txt"});

    write_file("out.txt", "new");
    CHECK(read_file("out.txt") == "new");
}

TEST_CASE("writing makes missing folders and goes through links") {
    const Scratch scratch;
    write_file("a/b/real.txt", "old");
    std::filesystem::create_symlink("b/real.txt", "a/link.txt");
    write_file("a/link.txt", "new");
    CHECK(read_file("a/b/real.txt") == "new");
    CHECK(std::filesystem::is_symlink("a/link.txt"));
    CHECK_THROWS_AS(write_file("a/b", ""), WorkError);
}

TEST_CASE("only regular files are read") {
    const Scratch scratch;
    REQUIRE(::mkfifo("pipe", 0600) == 0);
    CHECK_THROWS_WITH(InputFile("pipe"), has("not a regular file"));
    CHECK_THROWS_WITH(InputFile("."), has("folder"));
    CHECK_THROWS_WITH(InputFile("gone.png"), has("gone.png") && has("No such file"));
    write_file("long.txt", "12345");
    CHECK_THROWS_WITH(InputFile("long.txt").read_all(4), has("limit"));
}

}  // namespace retrofx::test
