#include "io/peek.h"

#include <algorithm>
#include <cstdint>
#include <fstream>

#include "io/root.h"

namespace retrofx {
namespace {

std::string peek(const std::filesystem::path& file, std::size_t count, bool from_end) {
    std::error_code irregular;
    const std::uintmax_t size = file_size(file, irregular);
    if (irregular || !Root::allows(file, Use::Write)) return "";
    std::string bytes(std::min<std::uintmax_t>(count, size), '\0');
    std::ifstream stream(file, std::ios::binary);
    if (from_end) stream.seekg(-std::ssize(bytes), std::ios::end);
    bytes.resize(stream.read(bytes.data(), std::ssize(bytes)).gcount());
    return bytes;
}

}  // namespace

std::string peek_start(const std::filesystem::path& file, std::size_t count) {
    return peek(file, count, false);
}

std::string peek_end(const std::filesystem::path& file, std::size_t count) {
    return peek(file, count, true);
}

}  // namespace retrofx
