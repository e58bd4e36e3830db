#pragma once

// Temporary files, and the folders made for them. Destructors remove them when an exception
// unwinds. This is for when none can run: a crash, a second Ctrl-C, or SIGKILL.

#include <csignal>
#include <filesystem>
#include <string>

namespace retrofx::temp_files {

struct Temporary {
    std::filesystem::path path;
    int descriptor = -1;  ///< Holds the lock that shows every other process that it is in use.
};

/// Makes an empty hidden file, and any missing folders. Its name with more added is temporary too.
/// The first in each folder also removes what killed processes have left there. Throws
/// std::system_error.
Temporary make_temporary(const std::filesystem::path& folder);

/// Counts the missing parts of a path as new folders, though another process is to make them.
void note_missing_folders(const std::filesystem::path& folder);

/// Removes the folder and then its parents, if they are new and empty.
void remove_new_folders(const std::filesystem::path& folder) noexcept;

/// Removes all this process's temporary files and new empty folders, once no SignalBlock lives. The
/// process must then end, since any later SignalBlock waits for ever. Safe in a signal handler.
void remove_before_exit() noexcept;

/// The same, and then lets the signal that is being handled do what it does by default.
void remove_and_raise(int signal) noexcept;

/// Brief work on files that no signal's handler cuts short, for as long as this lives.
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
