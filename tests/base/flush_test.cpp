#include <cerrno>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <sys/syscall.h>
#include <unistd.h>

#include "io/commit.h"
#include "io/pending_file.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace {

/// Hears of each flush, and returns the errno to fail it with, or 0.
std::function<int(const std::string& call)> on_flush;

int flush(const char* name, long call, int descriptor) {
    if (const int error = on_flush ? on_flush(name) : 0; error != 0) {
        errno = error;
        return -1;
    }
    return static_cast<int>(::syscall(call, descriptor));
}

}  // namespace

// These take the place of the C library's in the test program.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" int fsync(int descriptor) {
    return flush("fsync", SYS_fsync, descriptor);
}

extern "C" int syncfs(int descriptor) noexcept {
    return flush("syncfs", SYS_syncfs, descriptor);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace retrofx::test {
namespace {

using Names = std::vector<std::string>;

struct Disk : Scratch {
    Disk() = default;
    ~Disk() { on_flush = nullptr; }
    Disk(const Disk&) = delete;
    Disk& operator=(const Disk&) = delete;
};

}  // namespace

TEST_CASE_METHOD(Disk, "every file is flushed before the first is renamed, and many at once") {
    write_file("a.txt", "old");
    const auto frame = [](std::size_t i) {
        return Move{std::to_string(i) + ".tmp", std::to_string(i) + ".txt"};
    };
    for (std::size_t i = 0; i < 100; ++i) write_temporary(frame(i).temporary, "", "new");
    PendingFile file("a.txt");
    file.write("new");

    Names calls;
    on_flush = [&](const std::string& call) {
        calls.push_back(call + " while " + read_file("a.txt"));
        return 0;
    };
    commit_together([&] {
        file.commit();
        move_into_place(100, frame);
    });
    CHECK(calls == Names{"fsync while old", "syncfs while old"});
    CHECK(read_file("a.txt") == "new");
    CHECK(read_file("99.txt") == "new");
}

TEST_CASE_METHOD(Disk, "a flush that fails leaves the old file, unless the file system has none") {
    write_file("a.txt", "old");
    on_flush = [](const std::string&) { return ENOSPC; };
    CHECK_THROWS_WITH(write_file("a.txt", "new"), has("a.txt") && has("No space left"));
    CHECK(list_folder() == Names{"a.txt"});
    CHECK(read_file("a.txt") == "old");

    on_flush = [](const std::string&) { return EINVAL; };
    write_file("a.txt", "new");
    CHECK(read_file("a.txt") == "new");
}

}  // namespace retrofx::test
