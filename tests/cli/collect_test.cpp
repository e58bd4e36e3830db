#include <filesystem>
#include <string>
#include <vector>

#include "cli/program.h"
#include "io/pending_file.h"

namespace retrofx::test {
namespace {

namespace fs = std::filesystem;

void write_project(const std::string& folder, const std::string& seconds) {
    write_file(folder + "/p.json", R"({"source": {"type": "test_card"}, "size": [8, 8],
                                       "fps": 10, "duration": )" +
                                       seconds + "}");
    write_file(folder + "/m.json", R"({"jobs": [{"preset": "p.json", "output": "f/%d.png"},
                                                {"preset": "p.json", "output": "logo.json"}]})");
}

}  // namespace

TEST_CASE_METHOD(Scratch, "batch --collect takes only current results, and replaces as a render") {
    write_project(".", "0.4");
    write_project("host", "0.2");
    succeed("batch m.json");
    succeed("batch host/m.json");
    check_failure(retrofx("batch m.json --collect nowhere"), 2, "is not a folder");
    CHECK_THAT(retrofx("batch m.json --force --collect host").err, has(R"("p.json" has changed)"));
    CHECK(fs::exists("f/3.png"));

    write_project(".", "0.2");
    write_file("logo.png", "my own");
    CHECK(retrofx("batch m.json --collect host").status == 1);
    CHECK(read_file("logo.png") == "my own");
    CHECK(list_folder("f") == std::vector<std::string>{".retrofx", "0.png", "1.png"});

    fs::remove("logo.png");
    succeed("batch m.json --collect host");
    CHECK(read_file("logo.png") == read_file("host/logo.png"));
    succeed("batch m.json --check");
}

TEST_CASE_METHOD(Scratch, "batch: a sequence that was copied over a longer one loses the tail") {
    write_project(".", "0.4");
    write_project("host", "0.2");
    succeed("batch m.json");
    succeed("batch host/m.json");
    fs::copy("host", ".", fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    CHECK_THAT(retrofx("batch m.json --check").err, has(R"("f/%d.png" has stale frames)"));
    succeed("batch m.json");
    CHECK(list_folder("f") == std::vector<std::string>{".retrofx", "0.png", "1.png"});
}

}  // namespace retrofx::test
