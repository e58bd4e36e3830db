#include "io/input_file.h"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/embedded.h"
#include "base/error.h"
#include "io/input_log.h"
#include "io/root.h"
#include "io/standard_input.h"
#include "io/typed_text.h"

namespace retrofx {
namespace {

[[noreturn]] void refuse(const std::string& name, std::string_view why) {
    throw InputError(fmt::format("cannot read {}: {}", quote(name), why));
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path) : name_(path.string()) {
    if (name_.starts_with(kBuiltinPrefix)) {
        const auto sample = find_embedded("samples/" + name_.substr(kBuiltinPrefix.size()));
        if (!sample) refuse(name_, "there is no such built-in sample");
        embedded_ = *sample;
        size_ = std::ssize(embedded_);
        return;
    }
    if (name_ == kStandardInput && spooled_standard_input() >= 0) {
        descriptor_ = ::fcntl(spooled_standard_input(), F_DUPFD_CLOEXEC, 0);
        if (descriptor_ < 0) refuse(name_, system_message(errno));
        size_ = ::lseek(descriptor_, 0, SEEK_END);
        return;
    }
    if (const auto mistake = mistake_in_path(name_)) throw InputError(*mistake);
    Root::check(path, Use::Read);
    InputLog::note_file(path);

    // Check the type first, since opening a pipe or a device can block or have side effects.
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) refuse(name_, system_message(errno));
    if (S_ISDIR(status.st_mode)) refuse(name_, "it is a folder");
    if (!S_ISREG(status.st_mode)) refuse(name_, "it is not a regular file");
    descriptor_ = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor_ < 0) refuse(name_, system_message(errno));
    size_ = status.st_size;
}

InputFile::~InputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

std::size_t InputFile::read_at(std::int64_t offset, std::span<std::uint8_t> into) const {
    if (offset >= size_) return 0;
    if (descriptor_ < 0) {
        const std::string_view part = embedded_.substr(offset, into.size());
        std::copy(part.begin(), part.end(), into.begin());
        return part.size();
    }
    std::size_t done = 0;
    while (done < into.size()) {
        const ssize_t count = ::pread(descriptor_, into.data() + done, into.size() - done,
                                      offset + static_cast<off_t>(done));
        if (count < 0) refuse(name_, system_message(errno));
        if (count == 0) break;
        done += count;
    }
    return done;
}

std::string InputFile::read_all(std::size_t max_bytes) const {
    if (static_cast<std::size_t>(size_) > max_bytes) {
        refuse(name_, fmt::format("it is larger than the limit of {} MiB", max_bytes >> 20U));
    }
    std::string bytes(size_, '\0');
    bytes.resize(read_at(0, {reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()}));
    return bytes;
}

bool input_exists(const std::filesystem::path& path) {
    if (!Root::allows_optional(path, Use::Read)) return false;
    InputLog::note_file(path);
    std::error_code missing;
    return is_regular_file(path, missing);
}

}  // namespace retrofx
