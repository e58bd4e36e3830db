#include "io/commit.h"

#include <fstream>

#include <unistd.h>

#include "base/error.h"
#include "io/extension.h"
#include "io/pending_file.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::test {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

TEST_CASE("a commit that fails halfway puts the old files back") {
    const Scratch scratch;
    write_file("old.txt", "old");
    {
        PendingFile replacing("old.txt");
        PendingFile fresh("new/deep/fresh.txt");
        PendingFile last("last.txt");
        replacing.write("new");
        const auto commit = [&] {
            for (PendingFile* file : {&replacing, &fresh, &last}) file->commit();
        };
        SECTION("at a rename") {
            fs::create_directory("last.txt");
            CHECK_THROWS_WITH(commit_together(commit), has("last.txt") && has("directory"));
            fs::remove("last.txt");
        }
        SECTION("at telling of it") {
            const auto announce = [] { throw WorkError("it is " + read_file("old.txt")); };
            CHECK_THROWS_WITH(commit_together(commit, announce), "it is new");
        }
    }
    CHECK(list_folder() == Names{"old.txt"});
    CHECK(read_file("old.txt") == "old");
}

TEST_CASE("a file that is replaced keeps its permissions, and its other names keep the old bytes") {
    const Scratch scratch;
    const auto mode = static_cast<fs::perms>(GENERATE(0600, 0444, 0775));
    write_file("a.txt", "old");
    fs::permissions("a.txt", mode);
    fs::create_hard_link("a.txt", "b.txt");
    write_file("a.txt", "new");
    CHECK(fs::status("a.txt").permissions() == mode);
    CHECK(read_file("a.txt") + read_file("b.txt") == "newold");
    CHECK(list_folder() == Names{"a.txt", "b.txt"});
}

TEST_CASE("folders made for files that come to nothing go again, and no others") {
    const Scratch scratch;
    fs::create_directory("mine");
    {
        auto first = std::make_unique<PendingFile>("mine/a/b/1.txt");
        const PendingFile second("./mine/a/2.txt");
        first.reset();
        CHECK(list_folder("mine/a").size() == 1);
    }
    CHECK_THROWS_WITH(PendingFile("mine/a/" + std::string(300, 'x') + "/1.txt"), has("too long"));
    CHECK(list_folder("mine").empty());
}

TEST_CASE("a chain of links to nothing yet is written through, and a circle is refused") {
    const Scratch scratch;
    fs::create_symlink("second", "first");
    fs::create_symlink("real", "second");
    write_file("first", "new");
    CHECK(read_file("real") == "new");
    fs::create_symlink("circle", "circle");
    CHECK_THROWS_WITH(write_file("circle", ""), has("circle") && has("symbolic links"));
}

TEST_CASE("a temporary file is abandoned if nothing locks it, whatever its process number") {
    const Scratch scratch;
    const PendingFile in_use("a.png");
    const std::string held = in_use.temporary().filename();
    // In a container, the next run has the same number as the one that was killed.
    const std::string left = ".retrofx-" + std::to_string(::getpid()) + "-0-0.tmp";
    for (const std::string& name : Names{held + ".7", left, left + ".7", ".retrofx-notes.tmp"}) {
        std::ofstream(name) << "bytes";
    }
    remove_abandoned_files(".");
    CHECK(list_folder() == Names{held, held + ".7", ".retrofx-notes.tmp"});
}

TEST_CASE("an extension is the lower-case end of a file's own name") {
    CHECK(extension_of("a.b/Shot.1.PNG") == ".png");
    CHECK(extension_of("out/.Gif") == ".gif");
    CHECK(extension_of("a.b/shot").empty());
}

}  // namespace retrofx::test
