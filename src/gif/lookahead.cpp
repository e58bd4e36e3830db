#include "gif/lookahead.h"

#include <array>

#include "base/vectorised.h"

namespace retrofx::gif {
namespace {

constexpr std::int64_t kMaxFrames = 32;
constexpr std::int64_t kMaxPixels = 24'000'000;
/// The weight of a long-lived pixel saturates here, or a static background would take all the bits.
constexpr float kMaxWeight = 20;
constexpr int kRun = 64;

using Run = std::array<Pixel, kRun>;

std::span<const Pixel> run_at(const Image& image, int left, int y) {
    const int count = std::min(kRun, image.size().width - left);
    return {image.row<Pixel>(y) + left, static_cast<std::size_t>(count)};
}

/// The running mean colour and expected lifetime of each pixel in a run.
struct Lifetimes {
    using Lane = std::array<float, kRun>;
    Lane red{};
    Lane green{};
    Lane blue{};
    Lane time{};
    Lane probability{};  ///< That the pixel has not been repainted yet.
};

/// Accumulates one frame. Returns whether any pixel is still likely to be unchanged.
RETROFX_VECTORISED bool accumulate_frame(Lifetimes& __restrict lifetimes, const Run& run,
                                         float length, float patience) {
    int staying = 0;
    for (std::size_t i = 0; i < kRun; ++i) {
        const auto opaque = static_cast<float>(static_cast<int>(run[i] >> 31U));
        const auto step = [&](int index, float mean) {
            return static_cast<float>(channel(run[i], index)) * opaque + (1 - opaque) * kFarAway -
                   mean;
        };
        const float red = step(0, lifetimes.red[i]);
        const float green = step(1, lifetimes.green[i]);
        const float blue = step(2, lifetimes.blue[i]);
        const float added_error = (red * red + green * green + blue * blue) * lifetimes.time[i] *
                                  length / (lifetimes.time[i] + length);
        const float odds = 1 - 0.5F * added_error / patience;
        // Clamps to 0..1 without comparisons, which would prevent vectorisation.
        const float positive = (odds + std::abs(odds)) / 2;
        lifetimes.probability[i] *= (positive + 1 - std::abs(positive - 1)) / 2;

        const float time = lifetimes.probability[i] * length;
        lifetimes.time[i] += time;
        const float share = time / lifetimes.time[i];
        lifetimes.red[i] += share * red;
        lifetimes.green[i] += share * green;
        lifetimes.blue[i] += share * blue;
        staying += static_cast<int>(lifetimes.probability[i] * 8);
    }
    return staying > 0;
}

Lifetimes lifetimes_of(const std::deque<Lookahead::Frame>& frames, int left, int y, std::size_t run,
                       float patience) {
    Lifetimes lifetimes;
    lifetimes.probability.fill(1);
    for (auto frame = frames.begin(); frame != frames.end();) {
        Run pixels{};
        std::ranges::copy(run_at(*frame->image, left, y), pixels.begin());
        float length = frame->length;
        for (++frame; frame != frames.end() && frame->has_moved[run] == 0; ++frame) {
            length += frame->length;
        }
        if (!accumulate_frame(lifetimes, pixels, length, patience)) break;
    }
    return lifetimes;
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

std::vector<Weighted> Lookahead::goals_in(const Bounds& bounds, float patience) const {
    std::vector<Weighted> goals;
    goals.reserve(bounds.area());
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        for (int left = bounds.left / kRun * kRun; left < bounds.right; left += kRun) {
            const Lifetimes lifetimes =
                lifetimes_of(frames_, left, y, y * runs_in_row_ + left / kRun, patience);
            const int end = std::min(kRun, bounds.right - left);
            for (int i = std::max(0, bounds.left - left); i < end; ++i) {
                goals.emplace_back(
                    Color{lifetimes.red[i], lifetimes.green[i], lifetimes.blue[i], 0},
                    lifetimes.time[i] / (1 + (lifetimes.time[i] - 1) / kMaxWeight));
            }
        }
    }
    return goals;
}

}  // namespace retrofx::gif
