#include "cli/program.h"
#include "io/pending_file.h"
#include "support/render/pixels.h"

namespace retrofx::test {
namespace {

namespace fs = std::filesystem;

/// "repo" is the root, and "repo-private" starts with the same letters.
struct Checkout : Scratch {
    Checkout() {
        confetti({4, 4}).save_png("repo/own.png");
        confetti({4, 4}).save_png("repo-private/1.png");
        write_file("repo-private/look.json", R"({"effects": []})");
        write_file("repo-private/code.slang", "// Nothing.\n");
        write_file("repo/fx.slang", R"(#version 450
#include "away/code.slang"
#pragma stage vertex
layout(location = 0) in vec4 Position;
void main() { gl_Position = Position; }
#pragma stage fragment
layout(location = 0) out vec4 color;
void main() { color = vec4(1); })");
        fs::create_symlink("../repo-private", "repo/away");
        fs::create_symlink("../repo-private/1.png", "repo/linked.png");
        fs::create_symlink("../repo-private/new.png", "repo/dangling.png");
    }

    std::vector<std::string> private_files = {"1.png", "code.slang", "look.json"};
};

}  // namespace

TEST_CASE_METHOD(Checkout, "under --root, a preset reads nothing outside, by any way") {
    const std::string absolute = fs::absolute("repo-private/1.png");
    for (const std::string& keys : std::vector<std::string>{
             R"("source": "../repo-private/1.png")", R"("source": ")" + absolute + '"',
             R"("source": "linked.png")", R"("source": "away")", R"("source": "away/%d.png")",
             R"("source": "own.png", "effects": [{"type": "preset", "path": "away/look.json"}])",
             R"("source": "own.png", "effects": [{"type": "shader", "path": "fx.slang"}])"}) {
        CAPTURE(keys);
        write_file("repo/p.json", '{' + keys + '}');
        succeed("validate repo/p.json");
        check_failure(retrofx("validate repo/p.json --root repo"), 2, "outside --root");
        check_failure(retrofx("render repo/p.json --root repo -o a.png"), 2, "outside --root");
        check_failure(retrofx("plan repo/p.json --root repo"), 2, "outside --root");
    }
    succeed("describe repo/fx.slang");
    check_failure(retrofx("describe repo/fx.slang --root repo"), 2, "outside --root");
    write_file("repo/p.json", R"({"source": "../repo-private/missing.png"})");
    check_failure(retrofx("validate repo/p.json --root repo"), 2, "outside --root");
}

TEST_CASE_METHOD(Checkout,
                 "what the command names may lie outside --root, unless a link leads there") {
    write_file("p.json", R"({"source": "repo/own.png", "effects": [{"type": "layer", "source":
                             {"type": "text", "text": "A", "font": "DejaVu Sans"}}]})");
    succeed(
        "render p.json --root repo --duration 0.1 -o a.png -o f/%d.png -o sheet.json --report "
        "r.json");
    succeed("render none --root repo -i 'repo-private/%d.png' -o a.png");
    check_failure(retrofx("render none --root repo -i repo/linked.png -o a.png"), 2,
                  "outside --root");
    for (const std::string output : {"linked.png", "dangling.png", "away/a.png", "away/%d.png"}) {
        check_failure(retrofx("render p.json --root repo -o repo/" + output), 2, "outside --root");
    }
    CHECK(list_folder("repo-private") == private_files);
    confetti({4, 4}).save_png("repo-private/secret.png");
    write_file("repo/p.json", R"({"effects": [{"type": "layer", "source": "away/secret.png"}]})");
    check_failure(retrofx("sheet repo/p.json --root repo -i 'repo-private/%d.png' -o a.png"), 2,
                  "outside --root");
    check_failure(retrofx("render p.json --root nowhere -o a.png"), 2, "is not a folder");
}

TEST_CASE_METHOD(Checkout, "under --root, a folder named like a built-in preset is left alone") {
    fs::create_directory("crt");
    succeed("plan crt --root .");
    confetti({4, 4}).save_png("crt/private.png");
    check_failure(retrofx("plan crt --root repo --set source.path=crt/private.png"), 2,
                  "outside --root");
}

TEST_CASE_METHOD(Checkout, "under --root, a manifest neither writes nor lists files outside") {
    const auto batch = [](const std::string& input, const std::string& output) {
        write_file("repo/jobs.json", R"({"jobs": [{"preset": "none", "input": ")" + input +
                                         R"(", "output": ")" + output + R"("}]})");
        return retrofx("batch repo/jobs.json --root repo");
    };
    for (const char* output :
         {"../a.png", "away/a.png", "linked.png", "new/../away/../a.png", "../new/../repo/a.png"}) {
        check_failure(batch("own.png", output), 2, "outside --root");
    }
    check_failure(batch("away/*.png", "{input}.png"), 2, "outside --root");
    check_failure(batch("a*/*.png", "{input}.png"), 2, "no file matches");
    check_failure(batch("linked.png", "a.png"), 1, "outside --root");
    CHECK(batch("own.png", "a.png").status == 0);

    fs::create_directory("repo/out");
    fs::create_symlink("../../repo-private", "repo/out/.retrofx");
    check_failure(batch("own.png", "out/a.png"), 1, "outside --root");
    CHECK(list_folder("repo-private") == private_files);
    CHECK(list_folder() == std::vector<std::string>{"repo", "repo-private"});
}

TEST_CASE_METHOD(Checkout, "a batch keeps to its folders by default, and its advice works") {
    const std::string in_repo = "cd repo && " + std::string(kProgram) + "batch jobs.json";
    const std::string keys = GENERATE(
        R"("input": "../repo-private/1.png", "output": "a.png")",
        R"("input": "linked.png", "output": "a.png")", R"("input": "a*/*.png", "output": "a.png")",
        R"("input": "a*/1.png", "output": "a.png")",
        R"("set": {"source": "away"}, "output": "a.png")",
        R"("input": "own.png", "output": "../a.png")",
        R"("input": "own.png", "output": "../new/../repo/a.png")",
        R"("input": "own.png", "output": "a.png", "report": "away/r.json")");
    CAPTURE(keys);
    write_file("repo/jobs.json", R"({"jobs": [{"preset": "none", )" + keys + "}]}");
    const Finished refused = run(in_repo);
    CHECK(refused.status != 0);
    CHECK_THAT(refused.err, has("add --root ..\n"));
    CHECK_FALSE(fs::exists("repo/a.png"));
    CHECK(list_folder() == std::vector<std::string>{"repo", "repo-private"});
    CHECK(run(in_repo + " --root ..").status == 0);
}

TEST_CASE_METHOD(Checkout, "a batch's default root has the working folder and the manifest's") {
    write_file("repo-private/jobs.json", R"({"jobs": [{"preset": "none",
        "input": ["1.png", "../repo/own.png"], "output": ["out/{input}.png", "../repo/{input}.gif"],
        "duration": 0.1}]})");
    const std::string batch = kProgram + std::string("batch ../repo-private/jobs.json");
    CHECK(run("cd repo && " + batch + " --report ../r.json").status == 0);
    CHECK(fs::exists("repo/1.gif"));
    check_failure(run("cd repo && " + batch + " --root ."), 2, "outside --root");
}

TEST_CASE_METHOD(Checkout, "a batch's default root does not silently hide a Godot project") {
    write_file("project.godot", "config_version=5\n");
    write_file("repo/a.gdshader", "shader_type canvas_item;");
    write_file("repo/jobs.json",
               R"({"jobs": [{"preset": "a.gdshader", "input": "own.png", "output": "a.png"}]})");
    const std::string batch = "cd repo && " + std::string(kProgram) + "batch jobs.json";
    check_failure(run(batch), 1, "add --root ..");
    CHECK(run(batch + " --root ..").status == 0);
}

}  // namespace retrofx::test
