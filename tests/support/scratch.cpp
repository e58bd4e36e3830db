#include "support/scratch.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include <sys/wait.h>

#include "base/error.h"
#include "io/input_file.h"

namespace retrofx::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPrefix = "retrofx-test-";

fs::path make_temporary_folder() {
    std::string name = fs::temp_directory_path() / (std::string(kPrefix) + "XXXXXX");
    expect(::mkdtemp(name.data()) != nullptr, "a temporary folder");
    return name;
}

}  // namespace

Scratch::Scratch() : previous_(fs::current_path()), folder_(make_temporary_folder()) {
    fs::current_path(folder_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::current_path(previous_, ignored);
    fs::remove_all(folder_, ignored);
}

bool Scratch::is_in_use() {
    return fs::current_path().filename().string().starts_with(kPrefix);
}

std::string read_file(const fs::path& path) {
    return InputFile(path).read_all(std::string::npos);
}

std::vector<std::string> list_folder(const fs::path& folder) {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder)) {
        names.push_back(entry.path().filename());
    }
    std::sort(names.begin(), names.end());
    return names;
}

Finished run(const std::string& command) {
    const fs::path folder = make_temporary_folder();
    const std::string out = folder / "out";
    const std::string err = folder / "err";
    const std::string line = "(" + command + ") </dev/null >'" + out + "' 2>'" + err + "'";
    const int status = std::system(line.c_str());
    Finished finished{WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(out), read_file(err)};
    fs::remove_all(folder);
    return finished;
}

std::string ffmpeg(const std::string& arguments) {
    Finished finished = run("ffmpeg -v error -y " + arguments);
    if (finished.status != 0) throw std::runtime_error("ffmpeg " + arguments + ": " + finished.err);
    return std::move(finished.out);
}

}  // namespace retrofx::test
