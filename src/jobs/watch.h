#pragma once

#include <optional>

#include "base/stopwatch.h"
#include "io/input_log.h"

namespace retrofx::jobs {

/// Detects changes to the files that were read during its lifetime.
///
/// It polls. Unlike inotify, polling needs no special cases for saving by rename, links or folders
/// that do not exist yet, and it works on network and WSL drives.
class Watch {
public:
    std::size_t input_count() const { return log_.as_read().size(); }

    /// Cheap enough to call every frame, because polling is rate-limited.
    bool has_seen_change();

    /// Blocks until an input has changed and all inputs are stable, then returns it. Throws
    /// Interrupted.
    std::filesystem::path wait_for_change();

private:
    FileStamps poll();
    FileStamps poll_when_due();

    InputLog log_;
    Stopwatch::Clock::time_point next_poll_;
    std::optional<std::filesystem::path> changed_;
};

}  // namespace retrofx::jobs
