#include "gif/lookahead.h"

#include <array>

#include "base/vectorised.h"

namespace retrofx::gif {
namespace {

constexpr std::int64_t kMaxFrames = 32;
constexpr std::int64_t kMaxPixels = 24'000'000;
/// A long stay's weight levels off here, or a still background would take all the bits.
constexpr float kMaxWeight = 20;
constexpr int kRun = 64;

using Run = std::array<Pixel, kRun>;

std::span<const Pixel> run_at(const Image& picture, int left, int y) {
    const int count = std::min(kRun, picture.size().width - left);
    return {picture.row<Pixel>(y) + left, static_cast<std::size_t>(count)};
}

/// A run of pixels, followed through time.
struct Stays {
    using Lane = std::array<float, kRun>;
    Lane red{};
    Lane green{};
    Lane blue{};
    Lane time{};
    Lane random{};  ///< That the pixel has not been painted again.
};

/// Adds a frame. Returns whether any pixel may still stay.
RETROFX_VECTORISED bool follow(Stays& __restrict stays, const Run& run, float length,
                               float patience) {
    int staying = 0;
    for (std::size_t i = 0; i < kRun; ++i) {
        const auto opaque = static_cast<float>(static_cast<int>(run[i] >> 31U));
        const auto step = [&](int index, float mean) {
            return static_cast<float>(channel(run[i], index)) * opaque + (1 - opaque) * kFarAway -
                   mean;
        };
        const float red = step(0, stays.red[i]);
        const float green = step(1, stays.green[i]);
        const float blue = step(2, stays.blue[i]);
        const float added_error = (red * red + green * green + blue * blue) * stays.time[i] *
                                  length / (stays.time[i] + length);
        const float odds = 1 - 0.5F * added_error / patience;
        // Clamped to 0..1 with no comparison, which would keep the loop from being vectorised.
        const float positive = (odds + std::abs(odds)) / 2;
        stays.random[i] *= (positive + 1 - std::abs(positive - 1)) / 2;

        const float time = stays.random[i] * length;
        stays.time[i] += time;
        const float share = time / stays.time[i];
        stays.red[i] += share * red;
        stays.green[i] += share * green;
        stays.blue[i] += share * blue;
        staying += static_cast<int>(stays.random[i] * 8);
    }
    return staying > 0;
}

Stays stays_of(const std::deque<Lookahead::Frame>& frames, int left, int y, std::size_t run,
               float patience) {
    Stays stays;
    stays.random.fill(1);
    for (auto frame = frames.begin(); frame != frames.end();) {
        Run pixels{};
        std::ranges::copy(run_at(*frame->picture, left, y), pixels.begin());
        float length = frame->length;
        for (++frame; frame != frames.end() && frame->has_moved[run] == 0; ++frame) {
            length += frame->length;
        }
        if (!follow(stays, pixels, length, patience)) break;
    }
    return stays;
}

}  // namespace

Lookahead::Lookahead(Size size)
    : depth_(std::clamp<std::int64_t>(kMaxPixels / size.area(), 3, kMaxFrames)),
      runs_in_row_((size.width + kRun - 1) / kRun) {}

void Lookahead::push(const ImagePtr& picture, std::int64_t start_cs) {
    const Image* last = frames_.empty() ? nullptr : frames_.back().picture.get();
    Frame frame{picture, start_cs};
    const auto [width, height] = picture->size();
    for (int y = 0; y < height && picture.get() != last; ++y) {
        for (int left = 0; left < width; left += kRun) {
            const bool has_moved = last == nullptr || !std::ranges::equal(run_at(*picture, left, y),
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
            const Stays stays =
                stays_of(frames_, left, y, y * runs_in_row_ + left / kRun, patience);
            const int end = std::min(kRun, bounds.right - left);
            for (int i = std::max(0, bounds.left - left); i < end; ++i) {
                goals.emplace_back(Color{stays.red[i], stays.green[i], stays.blue[i], 0},
                                   stays.time[i] / (1 + (stays.time[i] - 1) / kMaxWeight));
            }
        }
    }
    return goals;
}

}  // namespace retrofx::gif
