#include "jobs/watch.h"

#include <algorithm>
#include <thread>

#include "base/interrupt.h"

namespace retrofx::jobs {
namespace {

using Clock = Stopwatch::Clock;

constexpr Clock::duration kShortestPause = std::chrono::milliseconds(100);

/// Looking at a sequence of thousands of files must not keep a core busy.
constexpr int kPausePerLook = 20;

}  // namespace

bool Watch::has_seen_change() {
    if (Clock::now() >= next_look_) look();
    return changed_.has_value();
}

std::filesystem::path Watch::wait_for_change() {
    FileStamps earlier = look();
    while (true) {
        FileStamps later = look_when_due();
        if (changed_ && later == earlier) return *changed_;
        earlier = std::move(later);
    }
}

FileStamps Watch::look() {
    const Clock::time_point start = Clock::now();
    const FileStamps as_read = log_.as_read();  // First, since a decoder may add to the log.
    FileStamps as_now = log_.as_now();
    for (const auto& [path, stamp] : as_read) {
        if (!changed_ && as_now.at(path) != stamp) changed_ = path;
    }
    next_look_ = start + std::max(kShortestPause, kPausePerLook * (Clock::now() - start));
    return as_now;
}

FileStamps Watch::look_when_due() {
    do {
        stop_if_interrupted();
        std::this_thread::sleep_for(kShortestPause);
    } while (Clock::now() < next_look_);
    return look();
}

}  // namespace retrofx::jobs
