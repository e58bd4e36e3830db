#include <string>
#include <vector>

#include <fmt/core.h>

#include "cli/program.h"
#include "io/pending_file.h"
#include "json/parse.h"
#include "json/write.h"
#include "media/read/image/still.h"
#include "support/render/matches_image.h"

namespace retrofx::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

struct Project : Scratch {
    Project() {
        for (const char name : {'a', 'b', 'c'})
            confetti({6, 4}, name).save_png(std::string("shots/") + name + ".png");
        write_file("look.json", R"({"effects": [{"type": "preset", "path": "parts/tint.json"}]})");
        write_tint("0.5");
        write_jobs(
            R"({"preset": "look.json", "input": "shots/*.png", "output": "out/{input}.png"})");
    }

    static void write_tint(const std::string& strength) {
        write_file("parts/tint.json",
                   R"({"effects": [{"type": "vignette", "mix": )" + strength + "}]}");
    }

    static void write_jobs(const std::string& jobs) {
        write_file("jobs.json", R"({"jobs": [)" + jobs + "]}");
    }

    /// The first letter of each job's status: "rsf" is rendered, skipped, failed. Stale is "!".
    static std::string statuses(const std::string& flags = "",
                                const std::string& manifest = "jobs.json") {
        const Finished finished = retrofx("batch " + manifest + " --report - " + flags);
        CAPTURE(finished.err);
        REQUIRE(finished.status != 2);
        const json::Value report = json::parse(finished.out, {});
        std::string letters;
        for (const json::Value& job : report.find("jobs")->items()) {
            const std::string& status = job.find("status")->text();
            letters += status == "stale" ? '!' : status.front();
        }
        CHECK(finished.status == (letters.find_first_of("f!") == std::string::npos ? 0 : 1));
        return letters;
    }
};

}  // namespace

TEST_CASE_METHOD(Project, "a manifest as an editor on Windows saves it names the same jobs") {
    CHECK(statuses() == "rrr");
    write_file("jobs.json",
               "\xef\xbb\xbf// Previews\r\n\r\n{\"jobs\": [\r\n"
               R"({"preset": "look.json", "input": "shots/*.PNG", "output": "out/{input}.png",},)"
               "\r\n],}\r\n");
    CHECK(statuses() == "sss");
}

TEST_CASE_METHOD(Project, "a job's output is what the same render gives") {
    write_file("deep/jobs.json",
               R"({"defaults": {"size": [12, 8], "set": {"noise.amount": 0.5}, "seed": 3},
        "jobs": [{"preset": "noisy.json", "input": "../shots/a.png", "at": 0.5, "seed": null,
                  "set": ["noise.mix=0.9"], "output": "a.png"}]})");
    write_file("deep/noisy.json", R"({"effects": [{"type": "noise"}]})");
    CHECK(statuses("", "deep/jobs.json") == "r");
    succeed(
        "render deep/noisy.json -i shots/a.png --size 12x8 --at 0.5 --set noise.amount=0.5 "
        "--set noise.mix=0.9 -o plain.png");
    CHECK(read_file("deep/a.png") == read_file("plain.png"));
}

TEST_CASE_METHOD(Project, "a batch gives the same results from any working folder") {
    // The folder's name would be a pattern, a var and a frame number if it were read as one.
    const std::string folder = "[a]${b}%d";
    run("mkdir one && mv shots parts look.json one");
    write_file("one/tint.glsl", "void mainImage(out vec4 c, in vec2 p) { c = vec4(0.5); }");
    write_file("one/jobs.json", R"({"defaults": {"size": "6x4", "duration": 0.1}, "jobs": [
        {"preset": "look.json", "input": "shots/[ab].png", "output": "out/{input}.png"},
        {"preset": "none", "input": "shots", "output": "out/{input}-%d.png", "report": "r.json"},
        {"preset": "none", "set": {"source": "shots/c.png"}, "frames": "0:2", "output": "c.mkv"},
        {"preset": "tint.glsl", "output": "out/tint.png"}]})");
    fs::copy("one", folder, fs::copy_options::recursive);
    write_file("none", "A file in the working folder must not hide the built-in preset.");

    const auto report_from = [](const std::string& start, const std::string& manifest) {
        const Finished finished =
            run("cd " + start + " && " + kProgram + "batch '" + manifest + "' --report -");
        CAPTURE(finished.err);
        REQUIRE(finished.status == 0);
        json::Value jobs = *json::parse(finished.out, {}).find("jobs");
        for (json::Value& job : jobs.items()) job.erase("seconds");
        return json::to_document(jobs);
    };
    CHECK(report_from(".", folder + "/jobs.json") == report_from("one", "jobs.json"));
    CHECK(run("diff -r -x r.json one '" + folder + "'").status == 0);
    CHECK_THAT(read_file(folder + "/r.json"), has(R"("path": "out/shots-%d.png")"));

    fs::create_directory_symlink("one", "link");
    CHECK(statuses("", "link/jobs.json") == "sssss");
}

TEST_CASE_METHOD(Project, "an error in a job's input points at the input's line") {
    write_jobs("{\"preset\": \"none\", \"output\": \"a.png\",\n\"input\": \"absent.png\"}");
    check_failure(retrofx("batch jobs.json"), 1, "error: a.png: jobs.json:2:10: cannot");
}

TEST_CASE_METHOD(Project, "a matrix makes a job for each cell, and no value leaves its folder") {
    write_file("flat.json", R"({"vars": {"tint": "red", "note": ""}, "description": "${note}",
                                "source": {"type": "color", "color": "${tint}"}})");
    write_jobs(
        R"({"preset": "flat.json", "matrix": {"vars.tint": ["lime", "blue"], "size": ["16x9", [32, 18]]},
                   "output": "out/{preset}-{vars.tint}-{size}.png"},
                  {"preset": "flat.json", "size": "1x1", "output": "odd/{vars.note}/{{a}}.png",
                   "matrix": {"vars.note": ["..", "../up", "/abs", "", "5%d"]}})");
    CHECK(statuses() == "rrrrrrrrr");
    CHECK(list_folder("out") == Names{".retrofx", "flat-blue-16x9.png", "flat-blue-32x18.png",
                                      "flat-lime-16x9.png", "flat-lime-32x18.png"});
    CHECK_THAT(Pixels(media::read_still("out/flat-blue-32x18.png")),
               MatchesImage(Pixels({32, 18}, {0, 0, 1})));
    CHECK(list_folder("odd") == Names{".._up", "5_d", "_", "__", "_abs"});
    CHECK(fs::exists("odd/__/{a}.png"));
}

TEST_CASE_METHOD(Project, "a manifest's mistakes are located, and nothing is rendered") {
    const auto check = [](const std::string& job, const std::string& message) {
        write_jobs(R"({"preset": "none", "input": "shots/a.png", "output": "out/first.png"},)"
                   "\n" +
                   job);
        const Finished finished = retrofx("batch jobs.json");
        check_failure(finished, 2, message);
        CHECK_THAT(finished.err, has("jobs.json:"));
        CHECK_FALSE(fs::exists("out"));
    };
    const std::string usual = R"({"preset": "none", "input": "shots/b.png", )";
    check(usual + R"("output": "out/../out/first.png"})",
          "jobs.json:2:1: this job and the one at line 1 both write");
    check(usual + R"("output": ["out/%d.png", "out/7.png"]})", "more than once");
    check(usual + R"("output": "out/{inptu}.png"})", R"(did you mean "input")");
    check(usual + R"("output": "out/a.tiff"})", "cannot detect the format");
    check(usual + R"("output": ["out/w%d.png", "out/w1%d.png"]})", "more than once");
    check(usual + R"("output": "b.png", "report": "jobs.json"})", "would replace the manifest");
    check(usual + R"("output": "b.png", "seed": 1, "matrix": {"seed": [2]}})", "in the matrix too");
    check(
        usual +
            R"("output": "parts/tint.json"}, {"preset": "look.json", "input": "shots/c.png", "output": "c.png"})",
        R"(reads "parts/tint.json")");
    check(R"({"preset": "none", "input": "shots", "output": "shots/all.gif"})", R"(reads "shots")");
    for (const std::string key :
         {"fps", "duration", "seed", "quality", "at", "frames", "grid", "max_size", "for"}) {
        check(usual + R"("output": "b.gif", ")" + key + R"(": "wrong"})", "jobs.json:2:");
    }
    check(usual + R"("output": "-"})", "standard output");
    check(usual + R"("output": "shots/a.png"})", "jobs run in any order");
    check(usual + R"("output": "b.png", "size": "big"})", "jobs.json:2:71: size must be");
    check(usual + R"("output": "b.gif", "max-size": "3MB"})", R"(did you mean "max_size")");
    check(usual + R"("output": "out\\b.png"})", "backslash");
    check(usual + R"("output": "b.png", "report": "out\report.json"})", "backslash");
    check(R"({"preset": "looks\\a.json", "output": "b.png"})", "backslash");
    check(usual + R"("output": "b.png", "set": {"blom.mix": 1}})", R"(no effect or key "blom")");
    check(R"({"preset": "look.json", "input": "shots/*.png", "output": "{input}.png",
              "set": {"vignette.strenght": 1}})",
          R"(did you mean "strength")");
    check(usual + R"("output": "b.png", "set": {"vars.tilte": 1}})", R"(no var "tilte")");
    check(
        usual +
            R"("output": "new.png"}, {"preset": "none", "output": "c.png", "set": {"source": "new.png"}})",
        R"(reads "new.png")");
    check(R"({"preset": "ctr", "output": "b.png"})", R"(no built-in preset "ctr")");
    check(R"({"preset": "none", "input": "shots/*.jpg", "output": "{input}.png"})",
          "no file matches");
    check(R"({"preset": "none", "input": "shots/*.png", "output": "b.png"})",
          "by {input} or {folder}");

    std::string axes;
    for (int i = 0; i < 70; ++i) axes += "\"vars.v" + std::to_string(i) + "\": [1, 2],";
    check(usual + R"("output": "b.png", "matrix": {)" + axes + "}}", "limit of 100000");

    write_file("jobs.json", R"({"version": 2, "new": 1})");
    check_failure(retrofx("batch jobs.json"), 2, "needs a newer retrofx");
}

TEST_CASE_METHOD(Project, "a job may not read another's output by a path from another tree") {
    // /proc/self/cwd is the manifest's folder, but shares no start with its path.
    write_jobs(R"({"preset": "none", "input": "shots/a.png", "output": "shots/b.png"},
                  {"preset": "none", "set": {"source": "/proc/self/cwd/shots/b.png"}, "output": "c.png"})");
    check_failure(retrofx("batch jobs.json"), 2, "jobs run in any order");
}

TEST_CASE_METHOD(Project, "a path of set that suits only some inputs fails only the others") {
    write_jobs(R"({"preset": "none", "input": ["shots/a.png", "shots"], "set": {"source.speed": 2},
                   "output": "out/{input}.png"})");
    CHECK(statuses() == "fr");
}

TEST_CASE_METHOD(Project, "a pattern may span folders, and leaves hidden files out") {
    confetti({6, 4}).save_png("shots/.hidden.png");
    confetti({6, 4}).save_png("stills/a.png");
    write_jobs(R"({"preset": "none", "input": ["s*/a.png", "shots/*[bn].png", "st*/"],
                   "output": "out/{folder}-{input}.png"})");
    CHECK(statuses() == "rrrr");
    CHECK(list_folder("out") ==
          Names{".retrofx", "shots-a.png", "shots-b.png", "stills-a.png", "stills-stills.png"});
}

TEST_CASE_METHOD(Project, "what a manifest expands to is refused past its limits") {
    const auto check = [](const std::string& jobs, const std::string& message) {
        write_jobs(jobs);
        check_failure(retrofx("batch jobs.json --check"), 2, message);
    };
    const auto numbers = [](int count) {
        std::string list = "[0";
        for (int i = 1; i < count; ++i) list += ',' + std::to_string(i);
        return list + ']';
    };
    const std::string job = R"({"preset": "none", "output": "{seed}-{at}.png", )";
    const std::string full =
        job + R"("matrix": {"seed": )" + numbers(1000) + R"(, "at": )" + numbers(100) + "}";
    check(full + "},\n" + job + R"("seed": 0})",
          "jobs.json:2:1: this makes more jobs than the limit of 100000");
    check(full + R"(, "set": {"vars.list": )" + numbers(10'000) + "}}", "limit of 4000000 values");

    std::string doubling = R"("v0": "x")";
    for (int i = 1; i <= 1000; ++i) {
        const std::string before = "{v" + std::to_string(i - 1) + '}';
        if (i == 1000) check(job + R"("set": {)" + doubling + "}}", "limit of 64 MiB of text");
        doubling.append(", \"v" + std::to_string(i) + "\": \"").append(before).append(before) +=
            '"';
    }
    check(job + R"("set": {)" + doubling + "}}", "more keys than the limit of 1000");

    std::string maze;
    for (int i = 0; i < 40; ++i) maze += "*/../";
    check(job + R"("input": ")" + maze + R"(*.png"})", "limit of 4000000 values");
}

TEST_CASE_METHOD(Project, "a failed job spares the rest, and is tried again") {
    write_file("shots/b.png", "no picture");
    check_failure(retrofx("batch jobs.json -q"), 1, "out/b.png: ");
    CHECK(statuses() == "sfs");
    confetti({6, 4}).save_png("shots/b.png");
    CHECK(statuses() == "srs");
}

TEST_CASE_METHOD(Project, "a job runs again only if content, settings or its output changed") {
    CHECK(statuses("--check") == "!!!");
    CHECK_FALSE(fs::exists("out"));
    CHECK(statuses() == "rrr");
    run("touch -d tomorrow shots/* look.json && touch -d yesterday out/*");
    CHECK(statuses("--check") == "sss");

    confetti({6, 4}).save_png("shots/a.png");
    check_failure(retrofx("batch jobs.json --check"), 1, R"("shots/a.png" has changed)");
    CHECK(statuses() == "rss");
    write_tint("0.6");
    CHECK(statuses() == "rrr");

    fs::remove("out/a.png");
    fs::copy_file("shots/b.png", "out/b.png", fs::copy_options::overwrite_existing);
    write_file("out/.retrofx/c.png.json", "<<<<<<< HEAD");
    CHECK(statuses() == "rrr");
    CHECK(statuses("--force") == "rrr");

    run(R"(sed -i 's/"retrofx": "/&0./' out/.retrofx/a.png.json)");
    CHECK(statuses() == "rss");
    for (const char* key :
         {R"("seed": 1)", R"("size": "12x")", R"("grid": "3x2")", R"("fps": 10)",
          R"("duration": 1)", R"("at": 1)", R"("frames": "1:2")", R"("no_fuse": true)",
          R"("mute": true)", R"("quality": 9)", R"("max_size": "1MB")",
          R"("set": {"vignette.mix": 1})", R"("report": "{input}.json")"}) {
        CAPTURE(key);
        write_jobs(
            R"({"preset": "look.json", "input": "shots/*.png", "output": "out/{input}.png", )" +
            std::string(key) + '}');
        CHECK(statuses("--check") == "!!!");
    }
}

TEST_CASE_METHOD(Project,
                 "files of one name count apart, even if they are named by absolute paths") {
    confetti({6, 4}).save_png("other/a.png");
    const std::string here = fs::current_path();
    write_file("two.json", R"({"source": ")" + here +
                               R"(/shots/a.png", "effects": [{"type": "layer", "source": ")" +
                               here + R"(/other/a.png"}]})");
    write_jobs(R"({"preset": "two.json", "output": "a.png"})");
    CHECK(statuses() == "r");
    CHECK_THAT(read_file(".retrofx/a.png.json"), has(R"("other/a.png")") && !has(here));
    run("mv shots swap && mv other shots && mv swap other");
    CHECK(statuses() == "r");
}

TEST_CASE_METHOD(Project, "a job's own values beat the defaults, and null takes one away") {
    write_file(
        "jobs.json",
        R"({"defaults": {"preset": "look.json", "set": {"nothing.mix": 1}, "matrix": {"size": ["12x", "18x"]}},
        "jobs": [{"input": "shots/{seed}*a.png", "size": "24x", "set": {"nothing.mix": null}, "matrix": {"seed": [0]},
                  "output": "out/{folder}-{size}.png"}]})");
    fs::copy_file("shots/a.png", "shots/0a.png");
    CHECK(statuses() == "r");
    CHECK(media::read_still("out/shots-24x.png").size() == Size{24, 16});
}

TEST_CASE_METHOD(Project, "shards get the values of a matrix's axis alike") {
    write_jobs(
        R"({"preset": "none", "input": "shots/a.png", "matrix": {"seed": [1, 2], "size": ["6x", "12x"]},
                   "output": "out/{size}-{seed}.png"})");
    CHECK(statuses("--shard 1/2") == "rr");
    CHECK(list_folder("out") == Names{".retrofx", "12x-2.png", "6x-1.png"});
}

TEST_CASE_METHOD(Project, "sequences count frame by frame, as inputs and as outputs") {
    write_jobs(R"({"preset": "none", "input": "shots/", "output": "out/{input}-%d.png"})");
    CHECK(statuses() == "r");
    CHECK(statuses() == "s");
    fs::remove("out/shots-1.png");
    CHECK(statuses() == "r");
    confetti({6, 4}).save_png("shots/d.png");
    CHECK(statuses() == "r");
    CHECK(fs::exists("out/shots-3.png"));
}

TEST_CASE_METHOD(Project, "shards in other folders merge by copying, with the same records") {
    run("mkdir base && mv shots parts *.json base && cp -r base one && mkdir far && cp -r base "
        "far/two");
    CHECK(statuses("--shard 1/2", "one/jobs.json") == "r");
    CHECK(statuses("--shard 2/2 -j 1", (fs::current_path() / "far/two/jobs.json").string()) ==
          "rr");
    run("cp -r base merged && cp -r one/out far/two/out merged");
    CHECK(statuses("--check", "merged/jobs.json") == "sss");

    CHECK(statuses("", "base/jobs.json") == "rrr");
    CHECK(run("diff -r base/out merged/out").status == 0);
    for (const char* wrong : {"0/2", "3/2", "1", "a/b"}) {
        check_failure(retrofx(std::string("batch base/jobs.json --shard ") + wrong), 2, "I/N");
    }
}

TEST_CASE_METHOD(Project, "a pattern does not take the last batch's outputs for inputs") {
    write_jobs(R"({"preset": "none", "input": "shots/*.png", "output": "shots/{input}2.png"})");
    CHECK(statuses() == "rrr");
    CHECK(statuses() == "sss");

    write_jobs(
        R"({"preset": "none", "input": "shots/*.png", "duration": 0.1, "output": ["shots/{input}2.png", "shots/{input}-%d.png"]})");
    CHECK(statuses() == "rrr");
    CHECK(statuses() == "sss");

    run("rm -r shots/.retrofx shots/*-*");
    check_failure(retrofx("batch jobs.json"), 2, R"(reads "shots/a2.png")");
}

TEST_CASE_METHOD(Project, "a batch that is stopped, or loses a worker, carries on") {
    write_jobs(R"({"preset": "none", "input": "shots/a.png", "output": "out/a.png"},
                  {"preset": "demo", "duration": 9999, "size": "64x", "output": "long/b.mp4"},
                  {"preset": "none", "input": "shots/c.png", "output": "out/c.png"})");
    const auto during_second_job = [](const std::string& action) {
        return run("rm -rf long; " + std::string(kProgram) +
                   "batch jobs.json -j 1 & while kill -0 $! && [ -z \"$(ls -A long)\" ]; do sleep "
                   "0.02; done 2>/dev/null; " +
                   action + "; wait $!");
    };
    CHECK(during_second_job("kill -TERM $!").status == 130);
    CHECK_FALSE(fs::exists("long"));
    CHECK(statuses("--check") == "s!!");

    // A temporary file has its writer's process number in its name.
    check_failure(during_second_job("kill -KILL $(ls -A long | cut -d- -f2)"), 1,
                  "its process was stopped by a signal");
    CHECK(statuses("--check") == "s!s");

    CHECK_FALSE(fs::exists("long"));
    run("sed -i s/9999/0.1/ jobs.json");
    CHECK(statuses() == "srs");
    CHECK(list_folder("long") == Names{".retrofx", "b.mp4"});
}

TEST_CASE_METHOD(Project, "users' text stays text in the JUnit report and the gallery") {
    const std::string name = R"(<b a='1'>&"x #?%)";
    fs::rename("shots/a.png", "shots/" + name + ".png");
    fs::remove("shots/b.png");
    write_file("shots/<b broken>.png", "no picture");
    retrofx("batch jobs.json --report pages/a.html --report a.XML");

    const std::string escaped = "&#60;b a=&#39;1&#39;&#62;&#38;&#34;x #?%.png";
    CHECK_THAT(read_file("a.XML"), has("name=\"out/" + escaped + '"') &&
                                       has(R"(tests="3" failures="1")") && !has("<b "));
    CHECK_THAT(read_file("pages/a.html"),
               has(escaped) &&
                   has(R"(src="../out/%3Cb%20a%3D%271%27%3E%26%22x%20%23%3F%25.png")") &&
                   !has("<b "));

    check_failure(retrofx("batch jobs.json --report a.txt"), 2, "cannot detect the format");
    check_failure(retrofx("batch jobs.json --report jobs.json"), 2, "would replace the manifest");
    check_failure(retrofx("batch jobs.json --report look.json"), 2, "cannot be the report");
}

TEST_CASE("jobs that share a video write what separate renders do") {
    const Scratch scratch;
    ffmpeg(
        "-f lavfi -i testsrc2=s=40x30:r=10:d=2 -vf scale=160:120:flags=neighbor "
        "-c:v libx264rgb -qp 0 a.mp4");
    ffmpeg("-f lavfi -i testsrc=s=160x120:r=10:d=2 -pix_fmt yuv420p b.mp4");
    struct Job {
        const char* look;
        const char* input;
        double at;
    };
    // The same frame, a later one, a trail's earlier ones, an earlier one, and another file.
    const std::vector<Job> all{{"none", "a.mp4", 1},  {"crt", "a.mp4", 1},
                               {"crt", "a.mp4", 1.5}, {"amber", "a.mp4", 1.5},
                               {"crt", "a.mp4", 0.5}, {"crt", "b.mp4", 1}};
    std::string listed;
    for (std::size_t i = 0; i < all.size(); ++i) {
        listed += fmt::format(
            R"({}{{"preset": "{}", "input": "{}", "at": {}, "size": "x120", "output": "{}.png"}})",
            i > 0 ? "," : "", all[i].look, all[i].input, all[i].at, i);
    }
    write_file("shared.json", R"({"jobs": [)" + listed + "]}");
    succeed("batch shared.json -j 1");
    for (std::size_t i = 0; i < all.size(); ++i) {
        CAPTURE(i);
        succeed(fmt::format("render {} -i {} --at {} --size x120 -o alone.png", all[i].look,
                            all[i].input, all[i].at));
        CHECK(run(fmt::format("cmp alone.png {}.png", i)).status == 0);
    }
}

}  // namespace retrofx::test
