#include "io/pending_file.h"
#include "jobs/version.h"
#include "program.h"

namespace retrofx::test {
namespace {

/// The digest that a build of the sources in `folder` would have.
std::string digest_of_sources(const std::string& folder) {
    const std::string root = std::filesystem::absolute(folder);
    REQUIRE(run("'" RETROFX_CMAKE "' '-DROOT=" + root +
                "' -DOUTPUT=digest.cpp -P '" RETROFX_SOURCE_DIR "/cmake/source_digest.cmake'")
                .status == 0);
    const std::string code = read_file("digest.cpp");
    return code.substr(code.find('"') + 1, 16);
}

TEST_CASE("the build's digest follows the sources, wherever they are") {
    const Scratch scratch;
    REQUIRE(run("mkdir copy && cd '" RETROFX_SOURCE_DIR "' && cp -r CMakeLists.txt cmake data "
                "presets samples shaders src \"$OLDPWD/copy\"")
                .status == 0);
    write_file("copy/shaders/lib/core.glsl~", "an editor's backup");
    write_file("copy/docs/notes.md", "not built in");
    const std::string digest = digest_of_sources("copy");
    CHECK_THAT(succeed("--version"), has("(build " + digest + ")"));

    const std::string changed = GENERATE("shaders/lib/core.glsl", "presets/crt.json",
                                         "src/cli/main.cpp", "samples/harbor.png");
    write_file("copy/" + changed, read_file("copy/" + changed) + "\n");
    CHECK(digest_of_sources("copy") != digest);
}

TEST_CASE("a batch renders again what another build of the same version made") {
    const Scratch scratch;
    write_file("jobs.json", R"({"jobs": [{"preset": "none", "input": "builtin:harbor.png",
                                          "size": "16x", "output": "a.png"}]})");
    succeed("batch jobs.json");
    succeed("batch jobs.json --check");

    std::string record = read_file(".retrofx/a.png.json");
    record.replace(record.find(jobs::source_digest()), 1, "x");
    write_file(".retrofx/a.png.json", record);
    const Finished checked = retrofx("batch jobs.json --check");
    CHECK(checked.status == 1);
    CHECK_THAT(checked.err, has("another build of retrofx"));
}

}  // namespace
}  // namespace retrofx::test
