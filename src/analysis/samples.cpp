#include "analysis/samples.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

#include "base/error.h"

namespace retrofx::analysis {
namespace {

/// The number of samples falls as frames grow, to about this many pixels in all.
constexpr double kSampledPixels = 8e6;
constexpr int kMinSamples = 3;
constexpr int kMaxSamples = 6;

/// The pixels that may be decoded to get from key frames to other samples.
constexpr double kSkippedPixels = 32e6;

/// Those that are decoded only to make up the number of samples, where key frames are few.
constexpr double kExtraPixels = 10e6;

/// How far the search goes for the end of a fade-in, a title or a black screen.
constexpr double kMaxOpeningSeconds = 4;

/// Transparent pixels count as black.
template <typename Channel>
Image luma_of(const Image& frame, Rect area) {
    constexpr unsigned kShift = 8 * (sizeof(Channel) - 1);
    Image luma(area.size, PixelFormat::Gray8);
    for (int y = 0; y < area.size.height; ++y) {
        const Channel* in = frame.row<Channel>(area.corner.y + y) + 4 * area.corner.x;
        std::uint8_t* out = luma.row(y);
        for (int x = 0; x < area.size.width; ++x, in += 4) {
            const unsigned sum = (54U * in[0] + 183U * in[1] + 19U * in[2]) >> (8 + kShift);
            out[x] = static_cast<std::uint8_t>(sum * ((in[3] >> kShift) + 1U) >> 8U);
        }
    }
    return luma;
}

/// Rising times, which spread over the clip as far as its key frames allow.
std::vector<double> sample_times(const Clip& clip, int count) {
    const double period = 1 / clip.fps->value();
    const double part = (clip.until - clip.from) / count;
    std::vector<double> times(count + 1);
    for (int i = 0; i <= count; ++i) times[i] = clip.from + std::max(i * part - period / 2, 0.0);
    if (!clip.key_frames_before) {
        times.pop_back();
        for (double& time : times) time += part / 2;
        return times;
    }

    const double seconds_in_pixel = period / static_cast<double>(clip.area.size.area());
    times = clip.key_frames_before(times);
    const double lead = clip.from - times.front();
    std::erase_if(times, [&](double time) { return time < clip.from; });
    const bool is_near = lead > 0 && lead < kSkippedPixels * seconds_in_pixel;
    if (times.empty() || is_near) times.insert(times.begin(), clip.from);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    // The first frame is the likeliest to be a title.
    if (std::ssize(times) > count) times.erase(times.begin());

    // The frames that follow the key frames make up the number.
    const int keys = static_cast<int>(times.size());
    const double reach = kExtraPixels * seconds_in_pixel / std::max(count - keys, 1);
    // A capture may show each of the game's frames twice.
    const double step = std::max(std::min(part, std::max(reach, 2 * period)), period);
    for (int i = 0; i < count - keys; ++i) {
        const int steps = i / keys + 1;
        times.push_back(times[keys - 1 - i % keys] + steps * step);
    }
    // Timestamps are rounded, and a time just before a key frame is the slowest of all to reach.
    for (double& time : times) time = std::min(time + period / 2, clip.until - period / 2);
    std::ranges::sort(times);
    return times;
}

double mean_of(const Image& luma) {
    const auto bytes = luma.bytes();
    return static_cast<double>(std::accumulate(bytes.begin(), bytes.end(), std::int64_t{0})) /
           static_cast<double>(bytes.size());
}

bool is_blank(const Image& luma) {
    constexpr int kMaxBlack = 18;
    const std::uint8_t first = luma.bytes().front();
    return first <= kMaxBlack && std::ranges::all_of(luma.bytes(), [first](std::uint8_t value) {
               return std::abs(value - first) <= 2;
           });
}

/// Whether the last two samples are still part of a fade-in or a title.
bool is_opening(const Samples& samples) {
    if (samples.size() < 2) return true;
    const Image& last = samples.back();
    const Image& before = samples[samples.size() - 2];
    if (mean_of(last) > 1.1 * mean_of(before)) return true;
    return std::ranges::equal(last.bytes(), before.bytes(),
                              [](int a, int b) { return std::abs(a - b) < 24; });
}

}  // namespace

Samples sample_frames(const Clip& clip) {
    const double seconds = clip.until - clip.from;
    const double frames = clip.fps ? std::round(seconds * clip.fps->value()) : 1;
    const double fitting = kSampledPixels / static_cast<double>(clip.area.size.area());
    const int count = static_cast<int>(std::clamp<double>(
        frames, 1, std::clamp<double>(std::round(fitting), kMinSamples, kMaxSamples)));
    Samples samples;
    try {
        const Clip::Reader read = clip.open();
        const auto add = [&](double time) {
            const ImagePtr frame = read(time);
            Image luma = frame->format() == PixelFormat::Rgba16
                             ? luma_of<std::uint16_t>(*frame, clip.area)
                             : luma_of<std::uint8_t>(*frame, clip.area);
            if (!is_blank(luma)) samples.push_back(std::move(luma));
            if (std::ssize(samples) > count) samples.erase(samples.begin());
        };
        const std::vector<double> times =
            count > 1 ? sample_times(clip, count) : std::vector{clip.from};
        for (const double time : times) add(time);

        // Samples that are all from the start may have missed the game.
        const double end = std::min(clip.until, times.front() + kMaxOpeningSeconds);
        const double step = (end - times.front()) / 8;
        const bool is_spread = count == 1 || times.back() > (times.front() + end) / 2;
        for (int i = 1; !is_spread && times.back() + i * step < end && is_opening(samples); ++i) {
            add(times.back() + i * step);
        }
    } catch (const InputError&) {
        return samples;
    }
    return samples;
}

}  // namespace retrofx::analysis
