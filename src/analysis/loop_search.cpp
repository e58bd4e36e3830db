#include "analysis/loop_search.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <vector>

#include "base/interrupt.h"
#include "base/vectorised.h"

// The search measures the distance between every two
// frames, and compares the frames on both sides of a seam, so that motion has to match too. A
// distance is the mean difference of a thumbnail's bytes, in levels of 255.

namespace retrofx::analysis {
namespace {

/// Differences up to this are taken for codec noise.
constexpr std::uint8_t kNoiseLevels = 3;

/// The top and bottom of a frame count for less, because a score or a clock there never repeats.
constexpr double kTopHudShare = 0.15;
constexpr double kBottomHudShare = 0.1;
constexpr double kHudWeight = 0.15;

/// Motion is compared for this long on each side of a seam, which spans duplicated frames.
constexpr double kSeamWindowSeconds = 0.15;

/// A seam may jump by this share of the motion between two frames, since a period need not be a
/// whole number of frames, or else by a distance that is too small to catch the eye.
constexpr double kMaxJumpInSteps = 0.6;
constexpr double kUnnoticedJump = 0.15;
/// In either case the jump must be small beside the changes within the loop.
constexpr double kMaxJumpInSpread = 0.3;

/// An object that jumps at the seam shows as cells that differ by more than their motion explains.
constexpr int kStrayLevels = 16;
constexpr double kMaxStrayShare = 0.003;

constexpr double kMinChange = 0.002;  ///< Frames closer than this are duplicates.
constexpr double kMinSpread = 0.01;
constexpr int kMinChanges = 3;
/// A loop with less than this share of the clip's motion must at least be animated smoothly.
/// Otherwise it is a pause, in which something blinks.
constexpr double kMinMotionShare = 0.25;
constexpr double kMinSmoothChangesPerSecond = 5;
constexpr double kMinSmoothSpread = 0.1;

/// A shorter loop is only a flicker, unless it is most of the clip.
constexpr double kMinLoopSeconds = 0.5;
constexpr double kUsefulLoopSeconds = 1;
constexpr double kAmpleLoopSeconds = 4;

/// A seam with no frames beyond it cannot be measured, and so ranks below an exact match.
constexpr double kUnmeasuredFlaw = 0.01;
/// The step across such a seam may be this many times those beside it, and this share of the
/// spread.
constexpr double kWrapSlack = 1.3;
constexpr double kMaxWrapInSpread = 0.8;
/// Motion that starts from rest covers a third as much in one interval as in the next.
constexpr double kMaxRestingSpeed = 0.6;

/// A single period is preferred to several, unless its seam is worse by more than this.
constexpr double kEqualFlaw = 0.04;

RETROFX_VECTORISED int sum_of_differences(const std::uint8_t* a, const std::uint8_t* b, int count) {
    int sum = 0;
    for (int i = 0; i < count; ++i) {
        // Bytes and an absolute difference let the compiler use one instruction for the sum.
        const std::uint8_t x = a[i];
        const std::uint8_t y = b[i];
        const std::uint8_t difference = (x > y ? x : y) - (x > y ? y : x);
        const std::uint8_t noise = difference < kNoiseLevels ? difference : kNoiseLevels;
        sum += std::abs(difference - noise);
    }
    return sum;
}

/// The largest difference of any channel of one pixel.
int pixel_difference(const Image& a, const Image& b, int x, int y) {
    int largest = 0;
    for (int at = 4 * x; at < 4 * x + 3; ++at) {
        largest = std::max(largest, std::abs(a.row(y)[at] - b.row(y)[at]));
    }
    return largest;
}

/// A loop plays from `start`, and shows that frame again in place of `end`.
struct Seam {
    int start = 0;
    int end = 0;
    double flaw = 0;  ///< The mismatch, as a share of the loop's spread.
};

class LoopSearch {
public:
    LoopSearch(std::span<const Image> frames, double fps)
        : frames_(frames),
          count_(static_cast<int>(frames.size())),
          fps_(fps),
          window_(frames_in(kSeamWindowSeconds)),
          size_(frames.front().size()),
          top_(static_cast<int>(size_.height * kTopHudShare)),
          bottom_(size_.height - static_cast<int>(size_.height * kBottomHudShare)) {
        measure_distances();
        for (int frame = 0; frame < count_; ++frame) {
            const double step = distance(std::max(frame - 1, 0), frame);
            motion_.push_back((frame > 0 ? motion_.back() : 0) + step);
            changes_.push_back((frame > 0 ? changes_.back() : 0) + (step > kMinChange ? 1 : 0));
            steps_.push_back(usual_step(frame));
        }
    }

    std::optional<FrameRange> best() const {
        std::optional<Seam> best;
        double best_merit = 0;
        const int min_frames = std::min(frames_in(kMinLoopSeconds), count_ / 2 + 1);
        for (int start = 0; start < count_; ++start) {
            stop_if_interrupted();
            for (int end = start + min_frames; end <= count_; ++end) {
                const std::optional<Seam> seam = seam_at(start, end);
                if (!seam || merit(*seam) <= best_merit || has_stray_object(*seam)) continue;
                best = seam;
                best_merit = merit(*seam);
            }
        }
        if (!best) return std::nullopt;
        return FrameRange{best->start, one_period(*best).end};
    }

private:
    int frames_in(double seconds) const {
        return std::max(static_cast<int>(std::lround(seconds * fps_)), 1);
    }

    bool has(int frame) const { return frame >= 0 && frame < count_; }
    double distance(int a, int b) const { return distances_[a * count_ + b]; }

    float measure(const Image& a, const Image& b) const {
        const auto rows = [&](int from, int until) {
            return sum_of_differences(a.row(from), b.row(from), 4 * size_.width * (until - from));
        };
        const double sum =
            rows(top_, bottom_) + kHudWeight * (rows(0, top_) + rows(bottom_, size_.height));
        return static_cast<float>(sum / (3.0 * static_cast<double>(size_.area())));
    }

    void measure_distances() {
        const std::size_t side = frames_.size();
        distances_.assign(side * side, 0);
        sums_.assign((side + 1) * (side + 1), 0);
        for (std::size_t a = 0; a < side; ++a) {
            stop_if_interrupted();
            for (std::size_t b = a + 1; b < side; ++b) {
                distances_[a * side + b] = distances_[b * side + a] =
                    measure(frames_[a], frames_[b]);
            }
            double row = 0;
            for (std::size_t b = 0; b < side; ++b) {
                row += distances_[a * side + b];
                sums_[(a + 1) * (side + 1) + b + 1] = sums_[a * (side + 1) + b + 1] + row;
            }
        }
    }

    /// The mean distance between any two frames of a range: how much happens in it.
    double spread(int start, int end) const {
        const auto sum = [&](int rows, int columns) {
            return sums_[rows * (count_ + 1) + columns];
        };
        const double length = end - start;
        return (sum(end, end) - 2 * sum(start, end) + sum(start, start)) / (length * length);
    }

    /// The second largest step near a frame. That passes over duplicated frames, and over one cut.
    double usual_step(int frame) const {
        std::vector<double> steps{0, 0};
        const int first = std::max(std::min(frame - window_, count_ - 1 - 2 * window_), 0);
        for (int from = first; from < first + 2 * window_ && has(from + 1); ++from) {
            steps.push_back(distance(from, from + 1));
        }
        std::ranges::sort(steps, std::greater());
        return steps[1];
    }

    bool is_frozen(int start, int end) const {
        const int changes = changes_[end - 1] - changes_[start];
        if (changes < kMinChanges || spread(start, end) < kMinSpread) return true;
        const double motion = (motion_[end - 1] - motion_[start]) / (end - start);
        if (motion >= kMinMotionShare * motion_.back() / count_) return false;
        return changes * fps_ < kMinSmoothChangesPerSecond * (end - start) ||
               spread(start, end) < kMinSmoothSpread;
    }

    /// Returns nothing if the seam would be noticed, or if the loop does not move.
    std::optional<Seam> seam_at(int start, int end) const {
        if (end > count_ || (end == count_ && start > 0) || is_frozen(start, end))
            return std::nullopt;
        const int frames_outside = count_ - (end - start);
        if (frames_outside <= window_ && !wraps_smoothly(start, end)) return std::nullopt;
        if (end == count_) {
            return Seam{start, end, kUnmeasuredFlaw + unevenness(start, end) / spread(start, end)};
        }

        const double step = std::min(steps_[start], steps_[end]);
        const double max_jump = std::min(std::max(kMaxJumpInSteps * step, kUnnoticedJump),
                                         kMaxJumpInSpread * spread(start, end));
        if (distance(start, end) > max_jump) return std::nullopt;

        int pairs = 0;
        double exact = 0;
        double loose = 0;  // Allows for a dropped or duplicated frame on one side.
        double against = 0;
        for (int k = -window_; k <= window_; ++k) {
            if (k == 0 || !has(start + k) || !has(end + k)) continue;
            const auto to = [&](int frame) {
                return distance(start + k, has(frame) && frame >= start ? frame : end + k);
            };
            ++pairs;
            exact += to(end + k);
            loose += std::min({to(end + k - 1), to(end + k), to(end + k + 1)});
            against += to(end - k);
        }
        const bool is_reversed = exact - against > pairs * (step / 4 + kMinChange);
        if (is_reversed || loose > pairs * max_jump) return std::nullopt;
        return Seam{start, end, (exact + distance(start, end)) / (pairs + 1) / spread(start, end)};
    }

    /// Judges a seam from the loop's own frames, for a clip that is already cut to a loop. Frames
    /// must be about as far apart across the seam as they are beside it.
    bool wraps_smoothly(int start, int end) const {
        const int last = end - 1;
        const int lag = 2 * window_;
        if (last - start < 2 * lag) return false;
        const double max_step =
            std::min(kWrapSlack * std::max(steps_[start], steps_[last]) + kMinSpread,
                     kMaxWrapInSpread * spread(start, end));
        if (distance(last, start) > max_step) return false;

        double across = 0;
        for (int i = 1; i <= lag; ++i) across += distance(end - i, start + lag - i) / lag;
        const double beside = std::max(distance(start, start + lag), distance(last - lag, last));
        if (across > kWrapSlack * beside + kMinSpread) return false;

        // Motion may retrace its path only if it comes to rest at the seam, as a pendulum does.
        const int later = start + window_;
        const bool rests = motion_[later] - motion_[start] <=
                           kMaxRestingSpeed * (motion_[start + lag] - motion_[later]);
        const double retraced =
            std::min({distance(later, last - window_), distance(later, end - window_),
                      distance(later, std::min(end + 1 - window_, last))});
        return rests || retraced >= distance(start, later) / 2;
    }

    /// How much the step across a seam differs from the steps beside it.
    double unevenness(int start, int end) const {
        const double across = distance(end - 1, start);
        return std::min(std::abs(across - distance(start, start + 1)),
                        std::abs(across - distance(end - 2, end - 1)));
    }

    /// Whether something small jumps at the seam, which a scrolling background would outweigh.
    bool has_stray_object(const Seam& seam) const {
        if (seam.end == count_) return false;
        double strays = 0;
        for (int y = 0; y < size_.height; ++y) {
            for (int x = 0; x < size_.width; ++x) {
                const auto between = [&](int a, int b) {
                    return has(b) ? pixel_difference(frames_[a], frames_[b], x, y) : 0;
                };
                const int excess = between(seam.start, seam.end) - kStrayLevels;
                if (excess <= 0) continue;
                const int motion = std::max(
                    {between(seam.start, seam.start - 1), between(seam.start, seam.start + 1),
                     between(seam.end, seam.end - 1), between(seam.end, seam.end + 1)});
                if (excess > motion) strays += y < top_ || y >= bottom_ ? kHudWeight : 1;
            }
        }
        return strays > kMaxStrayShare * static_cast<double>(size_.area());
    }

    /// Favours a clean seam, a loop in which much happens, and a useful length.
    double merit(const Seam& seam) const {
        const double seconds = (seam.end - seam.start) / fps_;
        const double length = std::pow(std::min(seconds, kAmpleLoopSeconds), 0.25) *
                              std::min(seconds / kUsefulLoopSeconds, 1.0);
        return length * std::sqrt(spread(seam.start, seam.end)) / (1 + 10 * seam.flaw);
    }

    /// Shortens a loop that repeats within itself, since the repeats only make the file larger.
    Seam one_period(const Seam& whole) const {
        const double max_jump = kMaxJumpInSpread * spread(whole.start, whole.end);
        for (int period = frames_in(kUsefulLoopSeconds); 2 * period <= whole.end - whole.start + 1;
             ++period) {
            const std::optional<Seam> part = seam_at(whole.start, whole.start + period);
            const std::optional<Seam> next = seam_at(whole.start, whole.start + period + 1);
            bool repeats = part && part->flaw <= whole.flaw + kEqualFlaw &&
                           (!next || next->flaw >= part->flaw);
            for (int frame = whole.start; repeats && frame + period < whole.end; ++frame) {
                repeats = distance(frame, frame + period) <= max_jump;
            }
            if (repeats && !has_stray_object(*part)) return *part;
        }
        return whole;
    }

    std::span<const Image> frames_;
    int count_;
    double fps_;
    int window_;
    Size size_;
    int top_;     ///< The first row below the top HUD band.
    int bottom_;  ///< The first row of the bottom HUD band.
    std::vector<float> distances_;
    std::vector<double> sums_;    ///< The summed-area table of `distances_`.
    std::vector<double> motion_;  ///< The sum of the steps up to each frame.
    std::vector<int> changes_;    ///< The number of changes up to each frame.
    std::vector<double> steps_;   ///< usual_step() of each frame.
};

}  // namespace

std::optional<FrameRange> best_loop(std::span<const Image> thumbnails, double fps) {
    const auto is_like_first = [&](const Image& frame) {
        const auto bytes = frame.bytes();
        return sum_of_differences(bytes.data(), thumbnails.front().row(0),
                                  static_cast<int>(bytes.size())) == 0;
    };
    if (std::ranges::all_of(thumbnails, is_like_first)) return std::nullopt;
    return LoopSearch(thumbnails, fps).best();
}

}  // namespace retrofx::analysis
