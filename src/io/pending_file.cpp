#include "io/pending_file.h"

#include <unistd.h>

#include "io/commit.h"
#include "io/root.h"
#include "io/temp_files.h"

namespace retrofx {

PendingFile::PendingFile(std::filesystem::path destination) : destination_(std::move(destination)) {
    Root::check(destination_, Use::Write);
    const std::filesystem::path target = followed(destination_);
    if (target != destination_) Root::check(target, Use::Write);  // The link may be dangling.
    refuse_irregular_file(destination_);
    try {
        temp_files::Temporary made = temp_files::make_temporary(target.parent_path());
        temporary_ = std::move(made.path);
        lock_ = made.descriptor;
    } catch (const std::system_error& error) {
        temp_files::remove_new_folders(target.parent_path());
        fail_to_write(destination_, error.code().message());
    }
}

PendingFile::~PendingFile() {
    ::unlink(temporary_.c_str());  // Harmless after a commit, since names are never reused.
    ::close(lock_);
    // A commit may have been rolled back.
    temp_files::remove_new_folders(temporary_.parent_path());
}

void PendingFile::write(std::string_view bytes) const {
    write_temporary(temporary_, destination_, bytes);
}

void PendingFile::commit() {
    move_into_place(1, [move = Move{temporary_, followed(destination_)}](auto) { return move; });
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    PendingFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace retrofx
