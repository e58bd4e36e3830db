#include "jobs/size_cap/sampling.h"

#include <algorithm>

namespace retrofx::jobs::size_cap {
namespace {

struct RunRules {
    FrameIndex clip_per_sample = 0;
    FrameIndex min_frames = 0;
    FrameIndex max_frames = 0;
};

/// A video coder takes many frames to settle after a key frame.
constexpr RunRules kVideoRuns{5, 12, 48};
/// An animated image's frame depends only on the one before, so more and shorter runs tell more.
constexpr RunRules kAnimationRuns{6, 6, 18};
constexpr FrameIndex kMaxRuns = 6;

}  // namespace

std::vector<SampleRun> runs_in(FrameRange frames, const media::Format& format) {
    const RunRules rules = format.is_video() ? kVideoRuns : kAnimationRuns;
    const FrameIndex budget = frames.count() / rules.clip_per_sample;
    const FrameIndex count = std::min(budget / rules.min_frames, kMaxRuns);
    std::vector<SampleRun> runs;
    for (FrameIndex i = 0; i < count; ++i) {
        const FrameIndex length = std::min(budget / count, rules.max_frames);
        const FrameIndex begin =
            frames.begin + frames.count() * (2 * i + 1) / (2 * count) - length / 2;
        runs.push_back({{begin, begin + length}, length / 3});
    }
    return runs;
}

double extrapolate(const std::vector<SampleRun>& runs, FrameIndex count) {
    double sum = 0;
    for (const SampleRun& run : runs) {
        const auto added =
            static_cast<double>(std::max<std::int64_t>(run.bytes - run.head_bytes, 0));
        const double per_frame = added / static_cast<double>(run.frames.count() - run.head_count);
        sum += static_cast<double>(run.bytes) +
               per_frame * static_cast<double>(count - run.frames.count());
    }
    return sum / static_cast<double>(runs.size());
}

}  // namespace retrofx::jobs::size_cap
