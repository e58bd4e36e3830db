#include <filesystem>
#include <string>
#include <vector>

#include "cli/program.h"
#include "io/pending_file.h"
#include "media/read/image/still.h"
#include "png/encoder.h"
#include "support/render/pixels.h"

namespace retrofx::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

struct Workshop : Scratch {
    Workshop() {
        write_file("p.json", R"({"source": {"type": "test_card"}, "size": [8, 8], "fps": 10,
                                 "duration": 0.4, "effects": [{"type": "noise"}]})");
        confetti({8, 8}, 1).save_png("shot.png");
        confetti({8, 8}, 2).save_png("logo.png");
    }

    static void write_jobs(const std::string& jobs) {
        write_file("m.json", R"({"jobs": [)" + jobs + "]}");
    }

    static void check_spared(const std::string& file, const std::string& command, int status,
                             const std::string& message) {
        CAPTURE(file, command);
        const std::string before = read_file(file);
        check_failure(retrofx(command), status, message);
        CHECK(read_file(file) == before);
    }

    /// As an editor does that keeps every chunk it does not know.
    static void change_a_byte(const std::string& png) {
        std::string bytes = read_file(png);
        bytes.at(bytes.find("IDAT") + 8) ^= 1;
        write_file(png, bytes);
    }
};

constexpr const char* kForeign = "which retrofx did not write as one";
constexpr const char* kWritesLogo =
    R"({"preset": "none", "input": "shot.png", "output": "logo.png"})";

}  // namespace

TEST_CASE_METHOD(Workshop, "replacing: a sprite sheet replaces only a sheet of retrofx's") {
    check_spared("logo.png", "render p.json -o logo.json", 2, kForeign);
    CHECK_FALSE(fs::exists("logo.json"));
    write_file("hero.json", R"({"frames": {"0": {"spriteSourceSize": {}}},
                                "meta": {"app": "https://www.aseprite.org/"}})");
    check_spared("hero.json", "render p.json -o hero.json", 2, kForeign);
    check_spared("hero.json", "render p.json -o new/../hero.json", 2, kForeign);

    succeed("render p.json -o s.json");
    succeed("render p.json -o s.json --duration 0.2");
    CHECK(media::read_still("s.png").size().area() == 2 * Size{8, 8}.area());
    fs::remove("s.json");
    succeed("render p.json -o s.json");

    SECTION("edited in place") {
        change_a_byte("s.png");
    }
    SECTION("saved again at the same size") {
        confetti({16, 16}).save_png("s.png");
    }
    SECTION("written as a still") {
        succeed("render p.json --size 16x16 -o s.png");
    }
    check_spared("s.png", "render p.json -o s.json", 2, kForeign);
    fs::remove("s.png");
    succeed("render p.json -o s.json");
}

TEST_CASE_METHOD(Workshop, "replacing: the files of retrofx 0.2 are still its own") {
    const std::string atlas = R"({"frames": {}, "meta": {"app": "retrofx", "image": "logo.png",
        "format": "RGBA8888", "size": {"w": 8, "h": 8}, "scale": "1"}})";
    write_file("logo.json", atlas);
    succeed("render p.json -o logo.json");

    write_file("logo.json", atlas);
    confetti({8, 9}).save_png("logo.png");
    check_spared("logo.png", "render p.json -o logo.json", 2, kForeign);
    std::string edited = png::encode(confetti({8, 8}).to_image());
    write_file("logo.png", edited.insert(edited.find("IDAT") - 4, png::chunk("sRGB", "0")));
    check_spared("logo.png", "render p.json -o logo.json", 2, kForeign);

    write_jobs("");
    write_file("junit.xml", R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="m.json" tests="0" failures="0" errors="0" skipped="0" time="0.001">)");
    succeed("batch m.json --report junit.xml");
}

TEST_CASE_METHOD(Workshop, "replacing: a report replaces only a report of its kind") {
    write_jobs(R"({"preset": "p.json", "output": "out/a.png", "report": "job.json"})");
    const std::string reports = " --report r.json --report r.xml --report r.html";
    write_file("r.json", "");
    succeed("render p.json -o a.png -o s.json --report r.json");
    succeed("render p.json -o a.png --report r.json");
    succeed("batch m.json" + reports);
    run("sed -i 's/$/\\r/' r.json r.xml r.html");
    succeed("batch m.json --force" + reports);

    write_file("mine.json", R"({"retrofx": "is what this is for", "effects": []})");
    write_file("mine.xml", R"(<?xml version="1.0" encoding="UTF-8"?><testsuites>
        <testsuite name="unit" tests="1" failures="0" errors="0" skipped="0" time="1"/></testsuites>)");
    write_file("mine.html", "<!doctype html><h1>Previews</h1><p>Made by retrofx</p>");
    for (const std::string file :
         {"mine.json", "mine.xml", "mine.html", "s.json", "out/.retrofx/a.png.json"}) {
        check_spared(file, "render p.json -o b.png --report " + file, 2, kForeign);
        check_spared(file, "batch m.json --check --report " + file, 2, "would replace");
    }
    check_spared("logo.png", "render p.json -o b.png --report logo.png", 2, kForeign);
    check_spared("r.html", "render p.json -o b.png --report r.html", 2, kForeign);
    check_spared("r.json", "render p.json -o r.json", 2, kForeign);
    CHECK_FALSE(fs::exists("b.png"));

    fs::rename("mine.json", "job.json");
    check_spared("job.json", "batch m.json --force", 1, kForeign);
}

TEST_CASE_METHOD(Workshop, "replacing: neither a record nor new reaches a file by a detour") {
    check_spared("p.json", "new demo -o missing/../p.json", 2, "exists already");

    write_file("mine.json", "{}");
    fs::create_directory(".retrofx");
    fs::create_symlink("../mine.json", ".retrofx/a.png.json");
    write_jobs(R"({"preset": "p.json", "output": "a.png"})");
    check_spared("mine.json", "batch m.json", 1, kForeign);

    fs::rename("p.json", ".retrofx/b.png.json");
    write_jobs(R"({"preset": ".retrofx/b.png.json", "output": "b.png"})");
    check_spared(".retrofx/b.png.json", "batch m.json", 2, "this job reads");
}

TEST_CASE_METHOD(Workshop, "replacing: every shard spares what any job reads") {
    write_file("brand.json", R"({"effects": [{"type": "layer", "source": "logo.png"}]})");
    write_jobs(
        kWritesLogo +
        std::string(R"(, {"preset": "brand.json", "input": "shot.png", "output": "a.png"})"));
    for (const std::string shard : {"1/2", "2/2"}) {
        check_spared("logo.png", "batch m.json --shard " + shard, 2, R"(reads "logo.png")");
    }

    succeed("render p.json -o f/%d.png");
    write_jobs(R"({"preset": "p.json", "output": "f/7.png"},
                  {"preset": "none", "input": "f/%d.png", "output": "a.gif"})");
    check_failure(retrofx("batch m.json --shard 1/2"), 2, R"(reads "f/%d.png")");
}

TEST_CASE_METHOD(Workshop, "replacing: a batch spares what a job that cannot be opened names") {
    write_file("parts/brand.json", R"({"effects": [{"type": "layer", "source": "../logo.png"}]})");
    write_file("fx/a.slangp", "shaders = 1\nshader0 = a.slang\ntextures = A\nA = ../logo.png\n");
    write_file("fx/a.tres", R"([ext_resource type="Texture2D" path="res://logo.png" id="1"])");
    const std::string preset = GENERATE(
        R"({"efects": [{"type": "layer", "source": "logo.png"}]})",
        R"({"effects": [{"type": "blom}, {"type": "layer", "source": "logo.png"}]})",
        R"({"effects": [{"type": "layer" "source": 'logo.png'})",
        "{\"effects\": [{\"type\": \"layer\", \"source\": \u201clogo.png\u201d}]}",
        R"({"effects": [{"type": "blom"}, {"type": "layer", "source": ".\/l\u006fgo.png"}]})",
        R"({"effects": [{"type": "blom"}, {"type": "preset", "path": "parts\\brand.json"}]})",
        R"({"effects": [{"type": "blom"}, {"type": "shader", "path": "fx/a.slangp"}]})",
        R"({"effects": [{"type": "blom"}, {"type": "shader", "material": "fx/a.tres"}]})",
        R"({"effects": [{"type": "blom"}, {"type": "layer", "source": "lo*.png"}]})",
        R"({"effects": [{"type": "blom"}, {"type": "layer", "source": "${a}${b}.png"}],
            "vars": {"a": "lo"}})");
    CAPTURE(preset);
    write_file("brand.json", preset);
    confetti({8, 8}, 3).save_png("other.png");
    const std::string other = read_file("other.png");
    write_jobs(kWritesLogo + std::string(R"(,
        {"preset": "brand.json", "input": "shot.png", "set": {"vars.b": "go"}, "output": "a.png"},
        {"preset": "none", "input": "shot.png", "output": "other.png"})"));
    for (const std::string flags : {" --shard 1/3", ""}) {
        check_spared("logo.png", "batch m.json" + flags, 1, "fix that job first");
    }
    CHECK(read_file("other.png") != other);
}

TEST_CASE_METHOD(Workshop, "replacing: a render adds no frame to its own input") {
    succeed("render p.json -o f/%04d.png");
    const Names frames = list_folder("f");
    fs::create_directory_symlink("f", "link");
    for (const std::string command :
         {"render none -i f -o f/%d.png", "render none -i f -o link/new%d.png --frames :1",
          "render none -i f -o f/0009.png", "render none -i f -o f/0009.json",
          "render none -i f/%04d.png -o f/%05d.png", "render none -i 'f/*.png' -o f/still.png",
          "render none -i f --trim :0.03 -o f/0003.png", "sheet none -i f/%04d.png -o f/0004.png",
          "render p.json --set source=f -o f/%d.png"}) {
        CAPTURE(command);
        check_failure(retrofx(command), 2, "the input");
        CHECK(list_folder("f") == frames);
    }
    succeed("render none -i f/%04d.png -o f/new%d.png");
    succeed("render none -i f -o f/deeper/%d.png -o f/clip.y4m");
    run("rm f/new*");
    // A folder's frames do not include a file that is named unlike them.
    for (int i = 0; i < 2; ++i) succeed("render none -i f -o f/clip.gif");
}

TEST_CASE_METHOD(Workshop,
                 "replacing: a whole render removes its own stale frames, and no others") {
    succeed("render p.json --duration 1.2 --frames :6 -o f/%d.png");
    succeed("render p.json --duration 1.2 --frames 6: -o f/%d.png -o f/other%d.png");
    fs::copy_file("logo.png", "f/4.png", fs::copy_options::overwrite_existing);
    change_a_byte("f/5.png");
    fs::copy_file("f/0.png", "f/6.png", fs::copy_options::overwrite_existing);
    fs::rename("f/7.png", "seven.png");
    fs::create_symlink("../seven.png", "f/7.png");
    succeed("render p.json -o f/20.png");
    const Names before = list_folder("f");

    const std::string shorter = "render none -i f/8.png --fps 10 --duration 0.2 -o f/%d.png";
    CHECK_THAT(retrofx(shorter + " --frames :2").err, has("--frames removes nothing"));
    CHECK(list_folder("f") == before);
    CHECK(retrofx(shorter + " --report - >&-").status == 1);
    CHECK(list_folder("f") == before);

    CHECK_THAT(retrofx(shorter + " -o f/9.png").err,
               has(R"(5 files, "f/4.png" to "f/20.png", are numbered after the last frame)"));
    for (int n = 6; n < 12; ++n) CHECK(fs::remove("f/other" + std::to_string(n) + ".png"));
    CHECK(list_folder("f") ==
          Names{"0.png", "1.png", "20.png", "4.png", "5.png", "6.png", "7.png", "8.png", "9.png"});
}

TEST_CASE_METHOD(Workshop, "--list-inputs names every file that is read, and writes none") {
    succeed("render p.json -o f/%d.png");
    write_file("fx/a.gdshaderinc", "// Shared.\n");
    write_file("fx/a.gdshader", "shader_type canvas_item;\n#include \"a.gdshaderinc\"\n");
    write_file("fx/look.json", R"({"effects": [{"type": "shader", "path": "a.gdshader"},
                                               {"type": "layer", "source": "../logo.png"}]})");
    write_jobs(R"({"preset": "p.json", "output": "a.png"},
                  {"preset": "fx/look.json", "input": "f", "duration": 0.01, "output": "b.png"})");
    const auto listed = [](const std::string& command) {
        return succeed(command + " --list-inputs | tr '\\0' ' '");
    };
    const std::string look =
        "f/0.png f/1.png f/2.png f/3.png fx/a.gdshader fx/a.gdshaderinc fx/look.json logo.png ";
    CHECK(listed("batch m.json") == look + "m.json p.json ");
    CHECK(listed("batch m.json --shard 1/2") == "m.json p.json ");
    CHECK(listed("render fx/look.json -i f -o a.png") == look);
    CHECK_FALSE(fs::exists("a.png"));
}

}  // namespace retrofx::test
