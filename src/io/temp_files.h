#pragma once

// Tracks temporary files and the folders created for them. Destructors normally remove them. This
// module covers the cases where none run: a crash, a second Ctrl-C, or SIGKILL.

#include <csignal>
#include <filesystem>
#include <string>

namespace retrofx::temp_files {

struct Temporary {
    std::filesystem::path path;
    int descriptor = -1;  ///< Holds the flock() that marks the file as in use.
};

/// Creates an empty hidden file and any missing folders. Files whose names extend its name are
/// temporary too. The first call for a folder also removes files left by killed processes. Throws
/// std::system_error.
Temporary make_temporary(const std::filesystem::path& folder);

/// Opens a file in TMPDIR that has no name, and so needs no removal. Returns -1 on failure.
int open_unnamed();

/// Records the missing folders of a path as new, for when another process will create them.
void note_missing_folders(const std::filesystem::path& folder);

/// Removes the folder and then its parents, if they are new and empty.
void remove_new_folders(const std::filesystem::path& folder) noexcept;

/// Waits for every SignalBlock to end, then removes this process's temporary files and new empty
/// folders. The process must then exit, since any later SignalBlock blocks forever. It is
/// async-signal-safe.
void remove_before_exit() noexcept;

/// Calls remove_before_exit(), then re-raises the signal with its default action.
void remove_and_raise(int signal) noexcept;

/// Blocks signals and delays exit cleanup during its lifetime. Use it for short file operations.
class SignalBlock {
public:
    SignalBlock();
    ~SignalBlock();
    SignalBlock(const SignalBlock&) = delete;
    SignalBlock& operator=(const SignalBlock&) = delete;

private:
    sigset_t blocked_before_{};
};

}  // namespace retrofx::temp_files
