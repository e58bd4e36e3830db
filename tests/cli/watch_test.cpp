#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>
#include <utility>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/pending_file.h"
#include "program.h"

namespace retrofx::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// The limit only keeps a failure from hanging.
template <typename Condition>
bool eventually(Condition holds) {
    for (int tries = 0; tries < 3000 && !holds(); ++tries) std::this_thread::sleep_for(20ms);
    return holds();
}

/// The program, running under --watch.
class Watcher {
public:
    explicit Watcher(const std::string& arguments) {
        write_file("log", "");
        std::string words[]{"sh", "-c", "exec " + (kProgram + arguments) + " --watch 2>>log"};
        char* const pointers[]{words[0].data(), words[1].data(), words[2].data(), nullptr};
        REQUIRE(posix_spawnp(&process_, "sh", nullptr, nullptr, pointers, environ) == 0);
    }
    ~Watcher() {
        if (process_ != 0) stop(SIGKILL);
    }
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;

    /// Waits for the end of the next run, and returns what was said since the last.
    std::string next_run() {
        const auto end = [&] { return read_file("log").find("Ctrl-C stops", heard_); };
        const bool has_ended = eventually([&] { return end() != std::string::npos; });
        INFO(read_file("log"));
        REQUIRE(has_ended);
        const std::size_t start = std::exchange(heard_, end() + 1);
        return read_file("log").substr(start, heard_ - start);
    }

    /// Several times as long as it takes to notice a change.
    bool stays_idle() const {
        std::this_thread::sleep_for(700ms);
        return read_file("log").find("changed", heard_) == std::string::npos;
    }

    int stop(int signal) {
        int status = 0;
        kill(process_, signal);
        waitpid(std::exchange(process_, 0), &status, 0);
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

private:
    pid_t process_ = 0;
    std::size_t heard_ = 0;
};

std::string flat(const std::string& color) {
    return R"({"size": [8, 8], "source": {"type": "color", "color": ")" + color + "\"}}";
}

std::string first_pixel(const std::string& file) {
    return ffmpeg("-i " + file + " -pix_fmt rgb24 -f rawvideo -").substr(0, 3);
}

const std::string kRed("\xff\0\0", 3);
const std::string kBlue("\0\0\xff", 3);

TEST_CASE("--watch follows every way of saving, survives a broken save, and ends with 130") {
    const Scratch scratch;
    write_file("p.json", flat("red"));
    Watcher watcher("render p.json -o out.png");
    watcher.next_run();
    CHECK(first_pixel("out.png") == kRed);

    SECTION("in place, with the size and the date unchanged") {
        write_file("p.json", flat("#f00"));
        watcher.next_run();
        const auto date = fs::last_write_time("p.json");
        std::this_thread::sleep_for(50ms);
        std::ofstream("p.json") << flat("#00f");
        fs::last_write_time("p.json", date);
    }
    SECTION("by renaming") {
        write_file("p.json", flat("blue"));
    }
    SECTION("after a broken save") {
        write_file("p.json", R"({"size": )");
        CHECK_THAT(watcher.next_run(), has("error: p.json:1:"));
        CHECK(first_pixel("out.png") == kRed);
        write_file("p.json", flat("blue"));
    }
    SECTION("after it was gone") {
        fs::rename("p.json", "p.json~");
        CHECK_THAT(watcher.next_run(), has("No such file"));
        write_file("p.json", flat("blue"));
    }
    CHECK_THAT(watcher.next_run(), has("p.json changed") && !has("error"));
    CHECK(first_pixel("out.png") == kBlue);
    CHECK(watcher.stop(SIGINT) == 130);
}

TEST_CASE("--watch follows all that a preset reads, even what is not there yet") {
    const Scratch scratch;
    write_file("p.json", R"({"source": "in.png", "effects": [
        {"type": "layer", "source": {"type": "text", "text": ".", "font": "font.ttf"}},
        {"type": "preset", "path": "parts/look.json"}]})");
    write_file("parts/look.json", R"({"effects": [
        {"type": "lut", "path": "a.cube"}, {"type": "palette", "colors": "a.hex"}]})");
    write_file("parts/a.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    ffmpeg("-f lavfi -i color=gray:s=64x64 -frames:v 1 in.png");
    fs::copy_file(run("fc-match -f '%{file}' 'DejaVu Sans'").out, "font.ttf");

    Watcher watcher("render p.json -o out.png");
    CHECK_THAT(watcher.next_run(), has("error:") && has("a.hex"));
    write_file("parts/a.hex", "ff0000\n");
    watcher.next_run();
    CHECK(first_pixel("out.png") == kRed);

    for (const std::string file : {"in.png", "font.ttf", "parts/look.json", "parts/a.cube"}) {
        write_file(file, read_file(file));
        CHECK_THAT(watcher.next_run(), has(file + " changed") && has("Rendered"));
    }
    write_file("parts/a.hex", "0000ff\n");
    watcher.next_run();
    CHECK(first_pixel("out.png") == kBlue);
}

TEST_CASE("--watch sees a sequence grow, and not its own output beside it") {
    const Scratch scratch;
    fs::create_directory("shots");
    ffmpeg("-f lavfi -i testsrc=s=16x16 -frames:v 2 shots/%d.png");
    const std::string input = GENERATE("shots", "shots/%d.png");
    Watcher watcher("render none -i " + input + " -o shots/out.y4m");
    CHECK_THAT(watcher.next_run(), has("2 frames"));
    CHECK(watcher.stays_idle());
    write_file("shots/3.png", read_file("shots/1.png"));
    CHECK_THAT(watcher.next_run(), has("3 frames"));
}

TEST_CASE("--watch gives up a render whose preset has changed") {
    const Scratch scratch;
    write_file("p.json", R"({"source": {"type": "test_card"}, "size": "8x8", "duration": 300000})");
    fs::create_directory("out");
    Watcher watcher("render p.json -o out/a.gif");
    REQUIRE(eventually([] { return !fs::is_empty("out"); }));

    SECTION("and starts again") {
        write_file("p.json", flat("blue"));
        CHECK_THAT(watcher.next_run(), has("Stopped"));
        watcher.next_run();
        CHECK(first_pixel("out/a.gif") == kBlue);
        CHECK(list_folder("out").size() == 1);
    }
    SECTION("or at Ctrl-C") {
        CHECK(watcher.stop(SIGINT) == 130);
        CHECK(fs::is_empty("out"));
    }
}

TEST_CASE("--watch does not wait after an error that editing a file cannot fix") {
    const Scratch scratch;
    write_file("p.json", flat("red"));
    check_failure(retrofx("render p.json --watch -o a.wmv"), 2, "format");
    check_failure(retrofx("render p.json --watch -o -"), 2, "standard output");
    check_failure(retrofx("render p.json --watch -o a.png --device 99"), 2, "no device");
    check_failure(retrofx("render demo --size 8x --watch -o a.png"), 0, "none to watch");
}

}  // namespace
}  // namespace retrofx::test
