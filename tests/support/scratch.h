#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace retrofx::test {

/// A temporary folder. It is the working directory while this object exists, and is then removed.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    /// Whether the working directory is a Scratch folder.
    static bool is_in_use();

private:
    std::filesystem::path previous_;
    std::filesystem::path folder_;
};

std::string read_file(const std::filesystem::path& path);

/// The names in a folder, hidden ones too, sorted.
std::vector<std::string> list_folder(const std::filesystem::path& folder = ".");

struct Finished {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs a shell command line.
Finished run(const std::string& command);

/// Runs the ffmpeg program, which must succeed, and returns its standard output.
std::string ffmpeg(const std::string& arguments);

}  // namespace retrofx::test
