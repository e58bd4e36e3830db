#include "base/frame_times.h"

#include <cstdint>
#include <vector>

#include "support/catch.h"

namespace retrofx {
namespace {

using Ticks = std::vector<std::int64_t>;
constexpr std::int64_t kDropped = -1;

/// Each frame's start in a GIF's hundredths of a second, and then the end.
Ticks gif_starts(const FrameTimes& times, FrameRange frames) {
    DelaySchedule schedule(times, frames, 100, 2);
    Ticks starts;
    for (FrameIndex i = 0; i < frames.count(); ++i) {
        starts.push_back(schedule.next_start().value_or(kDropped));
    }
    starts.push_back(schedule.end());
    return starts;
}

TEST_CASE("frames between two timestamps are evenly spaced") {
    const FrameTimes times({10, 1}, {{0, 0}, {3, 0.24}, {5, 0.5}});
    Ticks starts;
    for (FrameIndex frame = 0; frame <= 5; ++frame) starts.push_back(times.start_tick(frame, 1000));
    CHECK(starts == Ticks{0, 80, 160, 240, 370, 500});
    CHECK(times.seconds_of({1, 4}) == Approx(0.29));
    CHECK(times.frame_at(0.239) == 2);
    CHECK(times.frame_at(0.24) == 3);
    CHECK(times.frame_at(0.37) == 4);
    CHECK_FALSE(times.is_constant());
    CHECK(FrameTimes({30, 1}, {{0, 0}, {1, 0.033}, {2, 0.067}}).is_constant());
}

TEST_CASE("frames without a timestamp give way to those with one") {
    const FrameTimes times({100, 1}, {{0, 0}, {7, 0.07}, {10, 0.1}});
    CHECK(gif_starts(times, {0, 10}) ==
          Ticks{0, 2, kDropped, 4, kDropped, kDropped, kDropped, 7, kDropped, kDropped, 10});
    CHECK(gif_starts(times, {5, 10}) == Ticks{0, kDropped, 2, kDropped, kDropped, 5});
}

TEST_CASE("a frame under the minimum delay takes time from its neighbour") {
    const FrameTimes in_the_middle({10, 1}, {{0, 0}, {1, 0.1}, {2, 0.11}, {3, 0.3}});
    CHECK(gif_starts(in_the_middle, {0, 3}) == Ticks{0, 10, 12, 30});
    const FrameTimes at_the_end({10, 1}, {{0, 0}, {1, 0.19}, {2, 0.2}});
    CHECK(gif_starts(at_the_end, {0, 2}) == Ticks{0, 18, 20});
}

TEST_CASE("frames that cannot all fit keep the length and the last frame") {
    const FrameTimes times({100, 1}, {{0, 0}, {1, 0.01}, {2, 0.02}, {3, 0.03}, {4, 0.04}});
    CHECK(gif_starts(times, {0, 4}) == Ticks{0, kDropped, kDropped, 2, 4});
    CHECK(gif_starts(times, {0, 2}) == Ticks{kDropped, 0, 2});
}

}  // namespace
}  // namespace retrofx
