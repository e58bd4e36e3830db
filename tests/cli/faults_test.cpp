#include <algorithm>
#include <csignal>
#include <map>

#include <unistd.h>

#include "io/pending_file.h"
#include "program.h"
#include "support/render/scene.h"
#include "support/sanitizers.h"

namespace retrofx::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

constexpr const char* kEveryFormat =
    " -o out/a.mp4 -o out/a.webm -o out/a.mov -o out/a.mkv -o out/a.gif -o out/a.webp -o out/a.apng"
    " -o out/a.y4m -o out/a.png -o out/%d.png -o out/new/deep/%d.png --report out/r.json";

/// Inputs, and old outputs in "out".
struct Studio : Scratch {
    Studio() {
        write_file("p.json", R"({"source": {"type": "test_card"}, "size": [64, 36], "fps": 10,
            "duration": 0.4, "effects": [{"type": "noise"}]})");
        write_file("jobs.json", R"({"jobs": [{"preset": "p.json", "output": "out/a.gif"}]})");
        write_file("long.json", R"({"defaults": {"preset": "p.json", "duration": 99999}, "jobs": [
            {"output": "out/new/a.gif"}, {"output": ["out/new/b.mp4", "out/%d.png"]}]})");
        for (const std::string name : {"a.mp4", "a.gif", "a.png", "0.png", "1.png"}) {
            write_file("out/" + name, "old");
        }
        write_file("out/r.json", R"( {"retrofx": "0", "preset": "p.json", "renderer": "old"})");
        before = contents();
    }

    /// Of every file and folder in "out".
    static std::map<std::string, std::string> contents() {
        std::map<std::string, std::string> found;
        for (const auto& entry : fs::recursive_directory_iterator("out")) {
            found[entry.path()] = entry.is_directory() ? "" : read_file(entry).substr(0, 8);
        }
        return found;
    }

    static void write_shader(const std::string& body) {
        write_file("fx.glsl", "void mainImage(out vec4 c, vec2 p) {" + body + "}");
    }

    /// Runs `action`, in which $! is the program, once a temporary file matches `pattern`.
    static Finished while_writing(const std::string& arguments, const std::string& action,
                                  const std::string& pattern = "*") {
        return run("ulimit -c 0; " + (kProgram + arguments) +
                   " & while kill -0 $! && [ -z \"$(find out -name '.retrofx-" + pattern +
                   "')\" ]; do sleep 0.02; done 2>/dev/null; " + action + "; wait $!");
    }

    std::map<std::string, std::string> before;
};

std::string signalling(const std::string& name) {
    return "kill -" + name + " $!";
}

}  // namespace

TEST_CASE_METHOD(Studio, "faults: a signal is named, and leaves the outputs as they were") {
    const std::string name = GENERATE("INT", "TERM", "HUP");
    const std::string command =
        GENERATE("render p.json --duration 99999" + std::string(kEveryFormat),
                 "render p.json --duration 9999 --max-size 1GB -o out/new/a.gif",
                 "batch long.json -j 2 --report out/r.json");
    CAPTURE(command);
    check_failure(while_writing(command, signalling(name)), 130, "interrupted by SIG" + name);
    CHECK(contents() == before);
}

TEST_CASE_METHOD(Studio, "faults: a signal does not wait for a shader that takes hours") {
    write_shader("c = vec4(p, p); for (int i = 0; i < 60000; ++i) c = sin(c.yzwx + c);");
    write_file("slow.json", R"({"jobs": [{"preset": "fx.glsl", "size": "4000x4000",
        "output": "out/new/a.png"}]})");
    const auto [command, action] = GENERATE(table<std::string, std::string>({
        {"render fx.glsl --size 4000x4000 -o out/a.png -o out/new/s.json --frames :1", "kill $!"},
        {"render fx.glsl --size 4000x4000 -o out/new/a.png --watch", "kill -HUP $!; kill $!"},
        {"sheet fx.glsl --size 4000x4000 --count 1 -o out/a.png", "kill -INT $!; kill -HUP $!"},
        {"batch slow.json", "kill $!"},
    }));
    CAPTURE(command);
    CHECK(while_writing(command, "sleep 0.3; " + action).status == 130);
    CHECK(contents() == before);
}

TEST_CASE_METHOD(Studio, "faults: a crash is named, and leaves the outputs as they were") {
    check_failure(while_writing("render p.json --duration 99999" + std::string(kEveryFormat),
                                signalling("ABRT"), "*.tmp.3"),
                  128 + SIGABRT, "error: crashed");
    CHECK(contents() == before);
}

TEST_CASE_METHOD(Studio, "faults: the next render clears up after SIGKILL, and spares a live one") {
    const std::string endless = "render p.json --duration 99999 -o out/a.mp4 -o out/%d.png";
    const std::string other = kProgram + std::string("render p.json -q -o out/b.png");
    const Finished killed = while_writing(endless, other + "; rm out/b.png; kill -KILL $!", "*.3");
    CHECK(killed.status == 128 + SIGKILL);
    const auto left = contents();
    CHECK(std::ranges::includes(left, before));
    CHECK(
        std::ranges::any_of(left, [](const auto& file) { return file.first.ends_with(".tmp.0"); }));

    run(other + "; rm out/b.png");
    CHECK(contents() == before);
}

TEST_CASE_METHOD(Studio, "faults: a full disk or a read-only folder is named by every command") {
    succeed("render p.json --frames :4 -o part.mp4");
    const std::string command = GENERATE(
        "render p.json" + std::string(kEveryFormat), "render p.json -o out/new/s.json",
        "render p.json --max-size 1MB -o out/a.gif",
        "render p.json --size 1x1 -o out/a.png --report out/r.json", "sheet p.json -o out/a.png",
        "join part.mp4 -o out/a.mp4", "new demo -o out/new/p.json", "batch jobs.json -q");
    CAPTURE(command);
    check_failure(run("ulimit -f 1; " + (kProgram + command)), 1, "File too large");
    CHECK(contents() == before);

    fs::permissions("out", fs::perms::owner_write, fs::perm_options::remove);
    const std::string as_anybody = ::geteuid() == 0 ? "setpriv --bounding-set -dac_override " : "";
    check_failure(run(as_anybody + kProgram + command), 1, "Permission denied");
    fs::permissions("out", fs::perms::owner_write, fs::perm_options::add);
    CHECK(contents() == before);
}

TEST_CASE_METHOD(Studio, "faults: a report that cannot be printed takes the outputs back") {
    const std::string command =
        GENERATE("render p.json -o out/a.gif -o out/%d.png -o out/new/s.json",
                 "batch jobs.json --check --report out/r.json");
    // A pipe whose only reader has gone.
    check_failure(
        run("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; " + (kProgram + command) + " --report - >&4"),
        1, "standard output: Broken pipe");
    CHECK(contents() == before);
}

TEST_CASE_METHOD(Studio, "faults: with no standard error, a render is still whole") {
    const std::string render =
        kProgram + std::string("render p.json --set output.hold=1 -o out/%d.png -o ");
    REQUIRE(run(render + "clean.y4m").status == 0);
    CHECK(run(render + "closed.y4m <&- >&- 2>&-").status == 0);
    CHECK(run("mkfifo pipe; exec 3<>pipe 2>pipe 3<&-; " + render + "piped.y4m").status == 0);
    CHECK(read_file("closed.y4m") == read_file("clean.y4m"));
    CHECK(read_file("piped.y4m") == read_file("clean.y4m"));
    check_failure(retrofx("render p.json -o - >&-"), 1, "standard output");
}

TEST_CASE_METHOD(Studio,
                 "faults: a sequence that fails halfway through its renames takes all back") {
    // The frames are stored, and the render then waits for its video to be read.
    REQUIRE(run("mkfifo pipe").status == 0);
    check_failure(
        while_writing("render p.json --duration 40 -o out/a.gif -o out/%d.png -o - 1<>pipe",
                      "mkdir out/2.png; cat pipe >/dev/null", "*.tmp.2"),
        1, "Is a directory");
    fs::remove("out/2.png");
    CHECK(contents() == before);
}

TEST_CASE_METHOD(Studio, "faults: no kind of input can be an output, through any link") {
    succeed("render p.json -q -o shots/%d.png");
    ffmpeg("-f lavfi -i sine=d=0.1 tone.wav");
    write_file("look.json", R"({"effects": []})");
    write_file("colors.hex", "ff0000\n00ff00\n");
    write_file("film.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    write_file("a.gdshaderinc", "// Shared.\n");
    write_file("a.gdshader", "shader_type canvas_item;\n#include \"a.gdshaderinc\"\n");
    write_file("font.bdf",
               "STARTFONT 2.1\nFONT tiny\nSIZE 1 75 75\nFONTBOUNDINGBOX 1 1 0 0\nCHARS 1\n"
               "STARTCHAR A\nENCODING 65\nSWIDTH 1000 0\nDWIDTH 1 0\nBBX 1 1 0 0\nBITMAP\n80\n"
               "ENDCHAR\nENDFONT\n");
    write_file("places.json", R"({"wiki": {"limits": [{"formats": ["png"]}]}})");
    write_file("all.json", R"({"source": "shots", "audio": "tone.wav", "effects": [
        {"type": "preset", "path": "look.json"}, {"type": "palette", "colors": "colors.hex"},
        {"type": "lut", "path": "film.cube"}, {"type": "shader", "path": "a.gdshader"},
        {"type": "layer", "source": {"type": "text", "text": "A", "font": "font.bdf"}}]})");

    for (const std::string input :
         {"all.json", "look.json", "shots/2.png", "tone.wav", "colors.hex", "film.cube",
          "a.gdshader", "a.gdshaderinc", "font.bdf", "places.json"}) {
        CAPTURE(input);
        fs::create_symlink(input, "soft.png");
        fs::create_hard_link(input, "hard.png");
        Names commands{"render all.json --for wiki -o soft.png",
                       "render all.json --for wiki -o b.png --report hard.png"};
        if (input != "places.json") commands.emplace_back("sheet all.json -o hard.png");
        for (const std::string& command : commands) {
            check_failure(run("RETROFX_DESTINATIONS=places.json " + (kProgram + command)), 2,
                          "would replace the input");
        }
        fs::remove("soft.png");
        fs::remove("hard.png");
    }

    fs::create_hard_link("shots/0.png", "out/3.png");
    check_failure(retrofx("render all.json -o out/%d.png"), 2, "would replace the input");
    fs::create_hard_link("p.json", "hard.json");
    check_failure(retrofx("batch jobs.json --report hard.json"), 2, "cannot be the report");
}

TEST_CASE_METHOD(Studio, "faults: two outputs cannot write one file") {
    fs::create_symlink("f/1.png", "link.png");
    for (const std::string outputs :
         {"f/%d.png -o f/0.png", "f/%d.png -o link.png", "f/%d.png --report f/3.png",
          "f/%d.png -o f/2.json", "f/%d.png -o f/%02d.png --duration 1.1"}) {
        check_failure(retrofx("render p.json -o " + outputs), 2, "as an output twice");
    }
    succeed("render p.json -o f/%d.png -o f/%02d.png -o f/4.png");
    CHECK(list_folder("f").size() == 9);
}

TEST_CASE_METHOD(Studio, "faults: unused settings get a warning") {
    const std::string render = "render p.json --set output.plays=2 --set output.hold=1 -o a.y4m";
    CHECK_THAT(retrofx(render).err,
               has("output.plays is not used") && has("output.hold is not used"));
    CHECK_THAT(retrofx(render + " -o a.gif").err, !has("warning"));
}

TEST_CASE_METHOD(Studio, "faults: a name that is not UTF-8 keeps its link in a batch's gallery") {
    succeed("render p.json -q -o 'in/caf\xe9.png'");
    write_file(
        "jobs.json",
        R"({"jobs": [{"preset": "none", "input": "in/*.png", "output": "out/{input}.png"}]})");
    succeed("batch jobs.json --report out/index.html");
    CHECK(fs::exists("out/caf\xe9.png"));
    CHECK_THAT(read_file("out/index.html"), has(R"(src="caf%E9.png")"));
}

TEST_CASE_METHOD(Studio, "faults: loops that llvmpipe cuts short leave no output") {
    write_shader(
        "float n = 0.0; for (int i = 0; i < 70000; ++i) n += min(p.x + 1.0, 1.0);"
        "c = vec4(n / 70000.0);");
    write_file("jobs.json",
               R"({"jobs": [{"preset": "fx.glsl", "size": "2x2", "output": "out/a.png"}]})");
    const std::string command =
        GENERATE("render fx.glsl --size 2x2 --duration 0.1 -o out/a.gif -o out/%d.png",
                 "render fx.glsl --size 2x2 --duration 0.1 --max-size 1MB -o out/a.gif",
                 "sheet fx.glsl --size 16x16 -o out/a.png", "batch jobs.json");
    const Finished finished = retrofx(command);
    if (!driver_truncates_loops()) {
        CHECK(finished.status == 0);
        return;
    }
    CHECK(finished.status == 1);
    CHECK_THAT(finished.err, has("the loops of \"fx.glsl\" were cut short"));
    CHECK(contents() == before);
}

TEST_CASE_METHOD(Studio, "faults: only a hosted shader needs more than OpenGL 3.3") {
    write_shader("c = vec4(1.0);");
    const std::string old = "MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 " +
                            std::string(kProgram) + "render --device llvmpipe -o a.png ";
    const Finished hosted = run(old + "fx.glsl --size 2x2");
    CHECK(hosted.status != 0);
    CHECK_THAT(hosted.err, has("\"fx.glsl\" needs OpenGL 4.4") && has("only OpenGL 3.3"));
    CHECK(run(old + "p.json").status == 0);
}

TEST_CASE_METHOD(Studio, "faults: a shader may read a texture at a constant NaN") {
    write_shader(
        "c = texture(iChannel0, p * uintBitsToFloat(0x7fc00000u)) + texture(iChannel0, p / 16.0);");
    write_file("p.json", R"({"source": "builtin:harbor.png", "size": "64x64", "effects": [
        {"type": "shader", "path": "fx.glsl",
         "params": {"iChannel0": {"wrap": "border", "filter": "nearest"}}}]})");
    succeed("render p.json -o a.png");
}

#ifndef RETROFX_HAS_SANITIZER

TEST_CASE_METHOD(Studio, "faults: with little memory, a render is right or says why it failed") {
    ffmpeg("-f lavfi -i testsrc2=s=1280x720 -frames 2 big.mp4");
    const std::string render = "LP_NUM_THREADS=2 " + std::string(kProgram) +
                               "render none -i big.mp4 -q --device llvmpipe -o out/new/a.mp4";
    REQUIRE(run(render + " && mv out/new right").status == 0);
    int failures = 0;
    for (int megabytes = 40;; megabytes += megabytes / 12) {
        const Finished finished =
            run("ulimit -d " + std::to_string(megabytes * 1024) + "; " + render);
        if (finished.status == 0) break;
        if (finished.status == 127) continue;  // The system could not load the program.
        CAPTURE(megabytes);
        REQUIRE(++failures < 50);
        check_failure(finished, 1, "memory");
        CHECK(contents() == before);
    }
    CHECK(failures > 0);
    CHECK((read_file("out/new/a.mp4") == read_file("right/a.mp4")));
}

#endif

}  // namespace retrofx::test
