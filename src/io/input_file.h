#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace retrofx {

/// A path such as "builtin:harbor.png" names a file of samples/, embedded in the program.
constexpr std::string_view kBuiltinPrefix = "builtin:";

/// A regular file, an embedded sample or spooled standard input, open for reading. Every input goes
/// through this class, so no input can be a device, a pipe or a URL. Failures are InputErrors that
/// name the file.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);
    ~InputFile();
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    const std::string& name() const { return name_; }
    std::int64_t size() const { return size_; }

    /// Returns the count of bytes read, which is short only at the end of the file.
    std::size_t read_at(std::int64_t offset, std::span<std::uint8_t> into) const;

    std::string read_all(std::size_t max_bytes) const;

private:
    std::string name_;
    int descriptor_ = -1;
    std::string_view embedded_;
    std::int64_t size_ = 0;
};

/// Whether an optional input exists. The check is logged, so that --watch notices a change.
bool input_exists(const std::filesystem::path& path);

}  // namespace retrofx
