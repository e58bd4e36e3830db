// What a preset from a stranger can reach. The kernel reports each opening, so a file that is
// opened and then refused is noticed too.

#include <array>

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/program.h"
#include "io/pending_file.h"
#include "support/render/pixels.h"

namespace retrofx::test {
namespace {

namespace fs = std::filesystem;

struct Descriptor {
    explicit Descriptor(int opened) : number(opened) { REQUIRE(opened >= 0); }
    ~Descriptor() { ::close(number); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int number;
};

/// Notices when a folder, or anything in it, is opened.
class Tripwire {
public:
    explicit Tripwire(const char* folder) : watch_(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
        REQUIRE(::inotify_add_watch(watch_.number, folder, IN_OPEN | IN_CREATE) >= 0);
    }

    bool was_tripped() const {
        std::array<char, 65536> events{};
        return ::read(watch_.number, events.data(), events.size()) > 0;
    }

private:
    Descriptor watch_;
};

/// A preset's keys that name a file at @, and the extension that the file needs.
struct Way {
    std::string keys;
    std::string extension;
};

std::vector<Way> ways_to_name_a_file() {
    const auto effect = [](const std::string& keys) {
        return R"("source": "builtin:harbor.png", "effects": [{)" + keys + "}]";
    };
    return {
        {R"("source": "@")", ".png"},
        {R"("source": {"type": "video", "path": "@"})", ".mp4"},
        {R"("source": {"type": "color"}, "audio": "@")", ".wav"},
        {R"("source": {"type": "text", "text": "A", "font": "@"})", ".ttf"},
        {R"("source": {"type": "terminal", "cast": "@"})", ".cast"},
        {R"("source": {"type": "terminal", "dialogue": "@"})", ".json"},
        {R"("source": {"type": "shapes", "shapes": [{"type": "sprite", "path": "@"}]})", ".png"},
        {effect(R"("type": "preset", "path": "@")"), ".json"},
        {effect(R"("type": "palette", "colors": "@")"), ".hex"},
        {effect(R"("type": "lut", "path": "@")"), ".cube"},
        {effect(R"("type": "vision", "occluders": "@")"), ".tmj"},
        {effect(R"("type": "layer", "source": {"type": "color"}, "mask": "@")"), ".png"},
        {effect(R"("type": "shader", "path": "@")"), ".gdshader"},
        {effect(R"("type": "shader", "path": "own.gdshader", "material": "@")"), ".tres"},
        {effect(R"("type": "shader", "path": "own.gdshader", "params": {"extra": "@"})"), ".png"},
    };
}

struct PullRequest : Scratch {
    PullRequest() {
        write_file("repo/own.gdshader", R"(shader_type canvas_item; uniform sampler2D extra;
                                           void fragment() { COLOR = texture(extra, UV); })");
        fs::create_directory("private");
        fs::create_symlink("../private", "repo/away");
    }

    static Finished render(std::string keys, const std::string& path,
                           const std::string& flags = "") {
        write_file("repo/p.json", '{' + keys.replace(keys.find('@'), 1, path) + '}');
        return retrofx("render repo/p.json -o a.png " + flags);
    }
};

}  // namespace

TEST_CASE_METHOD(PullRequest, "no key of a preset opens a file outside --root") {
    for (const Way& way : ways_to_name_a_file()) write_file("private/a" + way.extension, "secret");
    const Tripwire tripwire("private");
    for (const auto& [keys, extension] : ways_to_name_a_file()) {
        CAPTURE(keys);
        check_failure(render(keys, "away/a" + extension, "--root repo"), 2, "outside --root");
        CHECK_FALSE(tripwire.was_tripped());
    }
    render(R"("source": "@")", "away/a.png");
    CHECK(tripwire.was_tripped());
}

TEST_CASE_METHOD(PullRequest, "no shader or pattern opens a file or a folder outside --root") {
    for (const char* name : {"a.png", "a.glsl", "a.slang", "a.slangp"}) {
        write_file(fs::path("private") / name, "secret");
    }
    const std::pair<const char*, const char*> shaders[] = {
        {"a.gdshader", "shader_type canvas_item;\n#include \"away/a.glsl\"\n"},
        {"a.slang", "#version 450\n#include \"away/A.GLSL\"\n"},
        {"a.slangp", "shaders = 1\nshader0 = away/a.slang\n"},
        {"b.slangp", "#reference \"away/a.slangp\"\n"},
        {"a.fs", R"(/*{"IMPORTED": {"a": {"PATH": "away/a.png"}}}*/
                    void main() { gl_FragColor = IMG_THIS_PIXEL(a); })"},
    };
    const Tripwire tripwire("private");
    for (const auto& [name, text] : shaders) {
        CAPTURE(name);
        write_file(fs::path("repo") / name, text);
        check_failure(retrofx("validate --root repo repo/" + std::string(name)), 2, "away/");
    }
    write_file("repo/jobs.json",
               R"({"jobs": [{"preset": "none", "input": "a*/*", "output": "a.png"}]})");
    check_failure(retrofx("batch repo/jobs.json --root repo"), 2, "no file matches");
    CHECK_FALSE(tripwire.was_tripped());
}

TEST_CASE_METHOD(PullRequest, "a link at the end of a very long path does not leave --root") {
    confetti({4, 4}).save_png("private/a.png");
    // Each link is short, but the folders that they lead through are too long for realpath().
    const std::string step(200, 'd');
    const std::string ten_steps = "$(printf '" + step + "/%.0s' 1 2 3 4 5 6 7 8 9 10)";
    REQUIRE(run("top=$PWD; d=" + ten_steps +
                "; cd repo; mkdir -p $d; ln -s $d one; mkdir -p one/$d;"
                "ln -s $d one/two; mkdir -p one/two/$d; ln -s $d one/two/three;"
                "ln -s \"$top/private/a.png\" one/two/three/a.png")
                .status == 0);
    CHECK(render(R"("source": "@")", "one/two/three/a.png").status == 0);
    check_failure(render(R"("source": "@")", "one/two/three/a.png", "--root repo"), 2, "too long");
    run("rm -rf repo");
}

TEST_CASE_METHOD(PullRequest, "no key of a preset opens a pipe or a device") {
    for (const Way& way : ways_to_name_a_file())
        ::mkfifo(("private/a" + way.extension).c_str(), 0600);
    const Tripwire tripwire("private");
    for (const auto& [keys, extension] : ways_to_name_a_file()) {
        CAPTURE(keys);
        check_failure(render(keys, "away/a" + extension), 2, "not a regular file");
        CHECK_FALSE(tripwire.was_tripped());
    }
    const Descriptor terminal(::posix_openpt(O_RDWR | O_NOCTTY));
    std::array<char, 64> device{};
    REQUIRE(::ptsname_r(terminal.number, device.data(), device.size()) == 0);
    check_failure(render(R"("source": "@")", device.data()), 2, "not a regular file");
}

TEST_CASE_METHOD(PullRequest, "a preset follows no URL or playlist, and runs no command") {
    const Descriptor server(::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    auto* const general = reinterpret_cast<sockaddr*>(&address);
    REQUIRE(::bind(server.number, general, length) == 0);
    REQUIRE(::listen(server.number, 8) == 0);
    REQUIRE(::getsockname(server.number, general, &length) == 0);
    const std::string url = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port)) + "/a.ts";

    ffmpeg("-f lavfi -i testsrc=s=16x16:d=0.2 -f lavfi -i sine=d=0.2 private/a.ts");
    const std::string hls = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n";
    write_file("repo/remote.m3u8", hls + url + "\n#EXT-X-ENDLIST\n");
    write_file("repo/local.m3u8", hls + "away/a.ts\n#EXT-X-ENDLIST\n");
    write_file("repo/list.mp4", "ffconcat version 1.0\nfile away/a.ts\n");
    const Tripwire tripwire("private");
    for (const char* keys : {R"("source": "@")", R"("source": {"type": "color"}, "audio": "@")"}) {
        check_failure(render(keys, url), 2, "is a URL");
        for (const std::string path : {"remote.m3u8", "local.m3u8", "list.mp4", "concat:away/a.ts",
                                       "pipe:0", "|touch private/ran", "$(touch private/ran)"}) {
            CAPTURE(keys, path);
            check_failure(render(keys, path), 2, path);
        }
    }
    CHECK_FALSE(tripwire.was_tripped());
    CHECK(::accept(server.number, nullptr, nullptr) < 0);
}

TEST_CASE_METHOD(PullRequest, "a preset cannot name an output, and only those named are written") {
    check_failure(render(R"("source": {"type": "color"}, "output": {"path": "@"})", "b.png"), 2,
                  "no setting");
    CHECK(render(R"("source": "@", "size": "8x")", "builtin:harbor.png", "--root repo").status ==
          0);
    CHECK(list_folder() == std::vector<std::string>{"a.png", "private", "repo"});
    CHECK(list_folder("repo") == std::vector<std::string>{"away", "own.gdshader", "p.json"});
}

}  // namespace retrofx::test
