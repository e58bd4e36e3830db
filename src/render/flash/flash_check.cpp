#include "render/flash/flash_check.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/strings.h"

namespace retrofx::render {
namespace {

constexpr std::size_t kMaxTimesListed = 6;

/// Wraps ranges past the clip's end to its start, and merges those that then overlap.
std::vector<FrameRange> wrapped(const std::vector<FrameRange>& found, FrameRange clip,
                                FrameIndex period) {
    std::vector<FrameRange> parts;
    for (const FrameRange range : found) {
        parts.push_back(overlap(range, clip));
        parts.push_back(overlap({range.begin - period, range.end - period}, clip));
    }
    std::ranges::sort(parts, {}, &FrameRange::begin);
    std::vector<FrameRange> joined;
    for (const FrameRange part : parts) {
        if (part.empty()) continue;
        if (joined.empty() || part.begin > joined.back().end) joined.emplace_back();
        joined.back() = hull(joined.back(), part);
    }
    return joined;
}

std::string list_times(const std::vector<FrameRange>& ranges, Rational fps) {
    std::vector<std::string> times;
    for (const FrameRange range : ranges) {
        if (times.size() == kMaxTimesListed) {
            times.push_back(fmt::format("and {} more times up to {:.2f} s",
                                        ranges.size() - kMaxTimesListed,
                                        seconds_at(ranges.back().end, fps)));
            break;
        }
        times.push_back(fmt::format("from {:.2f} to {:.2f} s", seconds_at(range.begin, fps),
                                    seconds_at(range.end, fps)));
    }
    return join(times, ", ");
}

}  // namespace

FlashCheck::FlashCheck(FlashRules rules, Size picture, FrameIndex first_frame)
    : rules_(rules),
      sampler_(picture),
      general_(FlashKind::General, rules.fps),
      red_(FlashKind::Red, rules.fps),
      first_(first_frame),
      next_(first_frame) {}

void FlashCheck::add(const media::Frame& frame) {
    const bool is_same = frame.rgba == last_frame_.rgba && frame.yuv420 == last_frame_.yuv420;
    count(is_same ? last_spots_ : std::make_shared<std::vector<Spot>>(sampler_.spots_of(frame)));
    last_frame_ = frame;
    if (rules_.repeats && static_cast<double>(opening_.size()) < rules_.fps.value()) {
        opening_.push_back(last_spots_);
    }
}

void FlashCheck::count(const Spots& spots) {
    const FrameIndex frame = next_++;
    if (spots == last_spots_) return;
    last_spots_ = spots;
    std::vector<Light> lights(spots->size());
    std::ranges::transform(*spots, lights.begin(), light_of);
    general_.add(frame, *spots, lights);
    red_.add(frame, *spots, lights);
}

std::vector<std::string> FlashCheck::warnings() {
    const FrameRange clip{first_, next_};
    // A clip shorter than a second loops several times.
    for (std::size_t i = 0; !opening_.empty() && static_cast<double>(i) < rules_.fps.value(); ++i) {
        if (i % opening_.size() == 0) next_ += rules_.pause;
        count(opening_[i % opening_.size()]);
    }

    std::vector<std::string> warnings;
    const auto warn = [&](const FlashCounter& counter, const char* threshold) {
        if (counter.found().empty()) return;
        warnings.push_back(fmt::format(
            "the picture flashes more than three times a second {}, which is over WCAG 2.3.1's {} "
            "flash threshold and can cause seizures; this check is a guide, not a certificate",
            list_times(wrapped(counter.found(), clip, clip.count() + rules_.pause), rules_.fps),
            threshold));
    };
    warn(general_, "general");
    warn(red_, "red");
    return warnings;
}

}  // namespace retrofx::render
