#pragma once

#include <optional>

#include "base/stopwatch.h"
#include "io/input_log.h"

namespace retrofx::jobs {

/// Watches all that is read while it lives.
///
/// It looks at paths again and again. Unlike inotify, that needs no special case for a save by
/// renaming, a link or a folder that is yet to be made, and works on network and WSL drives.
class Watch {
public:
    std::size_t input_count() const { return log_.as_read().size(); }

    /// Cheap enough to call at every frame: it looks only when a look is due.
    bool has_seen_change();

    /// Returns an input that has changed, once all have come to rest. Throws Interrupted.
    std::filesystem::path wait_for_change();

private:
    FileStamps look();
    FileStamps look_when_due();

    InputLog log_;
    Stopwatch::Clock::time_point next_look_;
    std::optional<std::filesystem::path> changed_;
};

}  // namespace retrofx::jobs
