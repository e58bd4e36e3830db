#include "jobs/watch.h"

#include <algorithm>
#include <thread>

#include "base/interrupt.h"

namespace retrofx::jobs {
namespace {

using Clock = Stopwatch::Clock;

constexpr Clock::duration kMinPause = std::chrono::milliseconds(100);

/// The pause is at least this many times as long as a poll, so that polling thousands of files does
/// not keep a core busy.
constexpr int kPauseFactor = 20;

}  // namespace

bool Watch::has_seen_change() {
    if (Clock::now() >= next_poll_) poll();
    return changed_.has_value();
}

std::filesystem::path Watch::wait_for_change() {
    FileStamps earlier = poll();
    while (true) {
        FileStamps later = poll_when_due();
        if (changed_ && later == earlier) return *changed_;
        earlier = std::move(later);
    }
}

FileStamps Watch::poll() {
    const Clock::time_point start = Clock::now();
    const FileStamps as_read =
        log_.as_read();  // Taken first, because a decoder thread may add to the log.
    FileStamps as_now = log_.as_now();
    for (const auto& [path, stamp] : as_read) {
        if (!changed_ && as_now.at(path) != stamp) changed_ = path;
    }
    next_poll_ = start + std::max(kMinPause, kPauseFactor * (Clock::now() - start));
    return as_now;
}

FileStamps Watch::poll_when_due() {
    do {
        stop_if_interrupted();
        std::this_thread::sleep_for(kMinPause);
    } while (Clock::now() < next_poll_);
    return poll();
}

}  // namespace retrofx::jobs
