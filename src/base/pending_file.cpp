#include "base/pending_file.h"

#include <atomic>
#include <cerrno>
#include <cstdio>

#include <fmt/core.h>
#include <unistd.h>

#include "base/error.h"
#include "base/root.h"

namespace retrofx {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, std::string_view why) {
    throw WorkError(fmt::format("cannot write {}: {}", quote(path.string()), why));
}

/// A link is written through, not replaced.
fs::path followed(const fs::path& path) {
    std::error_code error;
    if (!fs::is_symlink(path, error)) return path;
    return fs::weakly_canonical(path.parent_path() / fs::read_symlink(path, error), error);
}

}  // namespace

PendingFile::PendingFile(fs::path destination) : destination_(std::move(destination)) {
    Root::check(destination_, Use::Write);
    const fs::path target = followed(destination_);
    if (target != destination_)
        Root::check(target, Use::Write);  // It may be a link to nothing yet.
    std::error_code error;
    if (fs::exists(target, error) && !fs::is_regular_file(target, error)) {
        fail(destination_, "it is not a regular file");
    }
    if (target.has_parent_path()) {
        fs::create_directories(target.parent_path(), error);
        if (error) fail(destination_, error.message());
    }

    static std::atomic<unsigned> serial{0};
    while (true) {
        temporary_ = target.parent_path() / fmt::format(".retrofx-{}-{}.tmp", ::getpid(), serial++);
        if (std::FILE* file = std::fopen(temporary_.c_str(), "wbx")) {
            std::fclose(file);
            return;
        }
        if (errno != EEXIST) fail(destination_, system_message(errno));
    }
}

PendingFile::~PendingFile() {
    if (!committed_) ::unlink(temporary_.c_str());
}

void PendingFile::write(std::string_view bytes) const {
    std::FILE* file = std::fopen(temporary_.c_str(), "wb");
    if (file == nullptr) fail(destination_, system_message(errno));
    const bool whole = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    const int write_error = errno;
    if (std::fclose(file) != 0) fail(destination_, system_message(errno));
    if (!whole) fail(destination_, system_message(write_error));
}

void PendingFile::commit() {
    std::error_code error;
    fs::rename(temporary_, followed(destination_), error);
    if (error) fail(destination_, error.message());
    committed_ = true;
}

void write_file(const fs::path& path, std::string_view bytes) {
    PendingFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace retrofx
