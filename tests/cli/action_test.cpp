#include <filesystem>

#include "io/pending_file.h"
#include "program.h"

namespace retrofx::test {
namespace {

namespace fs = std::filesystem;

/// Runs the GitHub Action's last step in work/. `inputs` sets variables, in a shell's notation.
Finished run_action(const std::string& inputs) {
    return run("cd work && GITHUB_WORKSPACE=$PWD PATH=\"$(dirname " + std::string(kProgram) +
               "):$PATH\" " + inputs + " '" RETROFX_SOURCE_DIR "/scripts/action' batch");
}

constexpr const char* kTwoJobs = R"({"jobs": [
    {"preset": "demo", "size": "32x", "output": "a.png"},
    {"preset": "demo", "size": "48x", "output": "b.png"}]})";

TEST_CASE("the action passes its inputs on as text") {
    const Scratch scratch;
    write_file("work/-it $(touch ran).json", kTwoJobs);
    const Finished finished = run_action(
        "INPUT_MANIFEST='-it $(touch ran).json' INPUT_JOBS=1 "
        "INPUT_REPORTS='-a b.xml\n\n`touch ran`;*.json\n'");
    CAPTURE(finished.out);
    CHECK(finished.status == 0);
    CHECK(list_folder("work") == std::vector<std::string>{"-a b.xml", "-it $(touch ran).json",
                                                          ".retrofx", "`touch ran`;*.json", "a.png",
                                                          "b.png"});
}

TEST_CASE("the action shards, checks and forces, and fails when the batch does") {
    const Scratch scratch;
    write_file("work/jobs.json", kTwoJobs);
    const auto status_with = [](const std::string& inputs) {
        return run_action("INPUT_MANIFEST=jobs.json " + inputs).status;
    };
    CHECK(status_with("INPUT_SHARD=1/2 INPUT_CHECK=false") == 0);
    CHECK(fs::exists("work/a.png") != fs::exists("work/b.png"));
    CHECK(status_with("INPUT_CHECK=true") == 1);
    CHECK(status_with("INPUT_CHECK=yes") == 2);
    CHECK(status_with("") == 0);
    CHECK(status_with("INPUT_CHECK=true") == 0);

    fs::last_write_time("work/a.png", {});
    CHECK(status_with("INPUT_FORCE=true") == 0);
    CHECK((fs::last_write_time("work/a.png") != fs::file_time_type()));
}

TEST_CASE("the action keeps a manifest inside the workspace, or the root that it is given") {
    const Scratch scratch;
    write_file("work/jobs.json",
               R"({"jobs": [{"preset": "demo", "size": "32x", "output": "../a.png"}]})");
    CHECK(run_action("INPUT_MANIFEST=jobs.json INPUT_ROOT=").status == 2);
    CHECK_FALSE(fs::exists("a.png"));
    CHECK(run_action("INPUT_MANIFEST=jobs.json INPUT_ROOT=..").status == 0);
    CHECK(fs::exists("a.png"));
}

}  // namespace
}  // namespace retrofx::test
