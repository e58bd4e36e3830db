#include "gif/lookahead.h"

#include <array>

#include "base/vectorised.h"
#include "gif/masking.h"

namespace retrofx::gif {
namespace {

constexpr std::int64_t kMaxFrames = 32;
constexpr std::int64_t kMaxPixels = 24'000'000;
/// The weight of a long-lived pixel saturates here, or a static background would take all the bits.
constexpr float kMaxWeight = 20;
constexpr int kRun = 64;
/// A run is followed while its pixels' chances of staying add up to more than this many eighths.
constexpr int kMinStaying = 8;
/// Frames are sampled one further apart after each this many.
constexpr std::size_t kDenseFrames = 6;

using Run = std::array<Pixel, kRun>;
using GoalLanes = std::array<float, std::size_t{4} * kRun>;  ///< A Weighted for each pixel.

std::span<const Pixel> run_at(const Image& image, int left, int y) {
    const int count = std::min(kRun, image.size().width - left);
    return {image.row<Pixel>(y) + left, static_cast<std::size_t>(count)};
}

/// The running mean colour, in sRGB, and the expected lifetime of each pixel in a run.
struct Lifetimes {
    using Lane = std::array<float, kRun>;
    Lane visibility;  ///< The weight that masking gives to an error.
    Lane red;
    Lane green;
    Lane blue;
    Lane time;
    Lane probability;  ///< That the pixel has not been repainted yet.
};

RETROFX_VECTORISED void start_lifetimes(Lifetimes& __restrict lifetimes, const Pixel* run,
                                        float length) {
    for (std::size_t i = 0; i < kRun; ++i) {
        lifetimes.red[i] = level_of(run[i], 0);
        lifetimes.green[i] = level_of(run[i], 1);
        lifetimes.blue[i] = level_of(run[i], 2);
        lifetimes.time[i] = length;
        lifetimes.probability[i] = 1;
    }
}

/// Accumulates one frame. Returns whether enough pixels are likely to be unchanged to look further.
RETROFX_VECTORISED bool accumulate_frame(Lifetimes& __restrict lifetimes, const Pixel* run,
                                         float length, float patience) {
    const float haste = 0.5F * length / patience;
    int staying = 0;
    for (std::size_t i = 0; i < kRun; ++i) {
        const float red = level_of(run[i], 0) - lifetimes.red[i];
        const float green = level_of(run[i], 1) - lifetimes.green[i];
        const float blue = level_of(run[i], 2) - lifetimes.blue[i];
        const float error = (red * red + green * green + blue * blue) * lifetimes.visibility[i];
        const float odds = 1 - haste * error * lifetimes.time[i] / (lifetimes.time[i] + length);
        // Clamps at 0 without a comparison, which would prevent vectorisation.
        lifetimes.probability[i] *= (odds + std::abs(odds)) / 2;

        const float time = lifetimes.probability[i] * length;
        lifetimes.time[i] += time;
        const float share = time / lifetimes.time[i];
        lifetimes.red[i] += share * red;
        lifetimes.green[i] += share * green;
        lifetimes.blue[i] += share * blue;
        staying += static_cast<int>(lifetimes.probability[i] * 8);
    }
    return staying > kMinStaying;
}

RETROFX_VECTORISED void find_goals(const Lifetimes& lifetimes, GoalLanes& __restrict lanes) {
    for (std::size_t i = 0; i < kRun; ++i) {
        const auto [luma, red_green, blue_yellow] =
            opponents_of(lifetimes.red[i], lifetimes.green[i], lifetimes.blue[i]);
        lanes[4 * i] = luma;
        lanes[4 * i + 1] = red_green;
        lanes[4 * i + 2] = blue_yellow;
        lanes[4 * i + 3] = lifetimes.visibility[i] * lifetimes.time[i] * kMaxWeight /
                           (kMaxWeight + lifetimes.time[i] - 1);
    }
}

/// Follows the run numbered `run`, which starts at pixel `first` and has `count`, through time.
void follow(Lifetimes& lifetimes, std::span<const Lookahead::Frame* const> frames, std::size_t run,
            std::size_t first, std::size_t count, float patience) {
    Run padded;
    for (std::size_t next = 0; next < frames.size();) {
        const std::size_t now = next;
        // Far frames matter less, so they are sampled ever more sparsely.
        const std::size_t sampled = now + 1 + now / kDenseFrames;
        float length = 0;
        for (; next < frames.size() && (next < sampled || frames[next]->has_moved[run] == 0);
             ++next) {
            length += frames[next]->length;
        }
        const Pixel* pixels = &pixels_of(*frames[now]->image)[first];
        if (count < kRun) {
            std::fill(std::copy_n(pixels, count, padded.begin()), padded.end(), pixels[count - 1]);
            pixels = padded.data();
        }
        if (now == 0) {
            start_lifetimes(lifetimes, pixels, length);
        } else if (!accumulate_frame(lifetimes, pixels, length, patience)) {
            return;
        }
    }
}

}  // namespace

Lookahead::Lookahead(Size size)
    : depth_(std::clamp<std::int64_t>(kMaxPixels / size.area(), 3, kMaxFrames)),
      runs_in_row_((size.width + kRun - 1) / kRun) {}

void Lookahead::push(const ImagePtr& image, std::int64_t start_cs) {
    const Image* last = frames_.empty() ? nullptr : frames_.back().image.get();
    Frame frame{image, start_cs};
    const auto [width, height] = image->size();
    for (int y = 0; y < height && image.get() != last; ++y) {
        for (int left = 0; left < width; left += kRun) {
            const bool has_moved = last == nullptr || !std::ranges::equal(run_at(*image, left, y),
                                                                          run_at(*last, left, y));
            frame.has_moved.push_back(has_moved ? 1 : 0);
            if (has_moved) frame.moved.include({left, y, std::min(left + kRun, width), y + 1});
        }
    }
    if (frame.moved.empty()) return lengthen_last(1);
    frames_.push_back(std::move(frame));
}

void Lookahead::find_goals_in(const Bounds& bounds, float patience,
                              std::span<Weighted> goals) const {
    std::vector<const Frame*> frames;
    frames.reserve(frames_.size());
    for (const Frame& frame : frames_) frames.push_back(&frame);
    const int width = frames[0]->image->size().width;
    const Masking masking(*frames[0]->image, bounds);
    Lifetimes lifetimes;
    GoalLanes lanes;
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        for (int left = bounds.left / kRun * kRun; left < bounds.right; left += kRun) {
            for (int i = 0; i < kRun; i += Masking::kBlock) {
                const int x = std::clamp(left + i, bounds.left, bounds.right - 1);
                std::fill_n(&lifetimes.visibility[i], Masking::kBlock, masking.weight_at(x, y));
            }
            follow(lifetimes, frames, y * runs_in_row_ + left / kRun,
                   static_cast<std::size_t>(y) * width + left, std::min(kRun, width - left),
                   patience);
            find_goals(lifetimes, lanes);
            const auto run = std::bit_cast<std::array<Weighted, kRun>>(lanes);
            const int begin = std::max(0, bounds.left - left);
            std::copy(run.begin() + begin, run.begin() + std::min(kRun, bounds.right - left),
                      &goals[bounds.place_of(left + begin, y)]);
        }
    }
}

}  // namespace retrofx::gif
