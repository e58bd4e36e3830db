#include "media/usual_rate.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include <fmt/core.h>

#include "base/limits.h"

namespace retrofx::media {
namespace {

constexpr double kLeastFps = 0.001;

/// Of the first frames, by their times.
std::vector<double> frame_lengths(const std::filesystem::path& path) {
    constexpr std::size_t kFrames = 300;
    Demuxer demuxer(path);
    AVStream& stream = *demuxer.picture();
    const AvPacket packet = make_packet();
    std::vector<double> times;
    while (times.size() < kFrames && demuxer.read(stream, *packet) >= 0) {
        if (ticks_of(*packet) == AV_NOPTS_VALUE) continue;
        times.push_back(to_seconds(ticks_of(*packet), stream));
    }
    std::ranges::sort(times);
    std::vector<double> lengths;
    for (std::size_t i = 1; i < times.size(); ++i) lengths.push_back(times[i] - times[i - 1]);
    return lengths;
}

/// A rate worked out from rounded times is a little off the one that was meant.
std::optional<Rational> meant_rate(double fps) {
    const std::int64_t whole = std::llround(fps);
    for (const Rational meant : {Rational{whole, 1}, Rational{whole * 1000, 1001}}) {
        if (std::abs(meant.value() / fps - 1) < 0.0003) return reduced(meant);
    }
    return std::nullopt;
}

Rational rate_with_period(double seconds) {
    const double fps = std::clamp(1 / seconds, kLeastFps, 1e9);
    if (const std::optional<Rational> meant = meant_rate(fps)) return *meant;
    const AVRational rate = av_d2q(fps, std::max(60'000, static_cast<int>(fps) + 1));
    return {rate.num, rate.den};
}

Rational measured_rate(const InputFile& file) {
    const Rational rate = rate_of_frames(frame_lengths(file.name()));
    if (rate.value() <= limits::kFps) return rate;
    refuse(file, fmt::format("its {:.0f} frames a second are past the limit of {}", rate.value(),
                             limits::kFps));
}

}  // namespace

Rational usual_rate(const Demuxer& demuxer, AVStream& stream) {
    // Each frame of a GIF or an APNG has a delay of its own, and libav looks only at a few.
    if (demuxer.is_animation()) return measured_rate(demuxer.file());

    // libav guesses the finest grid that the frames lie on. Where they only jitter, that is a
    // multiple of the real rate, or the clock's own.
    const AVRational grid = av_guess_frame_rate(&demuxer.format(), &stream, nullptr);
    const double finest = grid.num > 0 && grid.den > 0 ? av_q2d(grid) : 0;
    const double mean = stream.avg_frame_rate.den > 0 ? av_q2d(stream.avg_frame_rate) : 0;
    const bool jitters = finest > 61 && mean >= 20 && mean < 0.75 * finest;
    const double fps = jitters || finest == 0 ? mean : finest;
    // A browser's recording states no rate, and has only its clock of milliseconds.
    if (fps < kLeastFps || fps >= limits::kFps) return measured_rate(demuxer.file());

    if (const std::optional<Rational> meant = meant_rate(fps)) return *meant;
    if (jitters) return {std::llround(fps), 1};
    return finest > 0 ? reduced({grid.num, grid.den}) : rate_from_decimal(fps);
}

Rational rate_of_frames(std::vector<double> lengths) {
    std::erase_if(lengths, [](double length) { return length <= 0; });
    if (lengths.empty()) return {30, 1};

    // The short frames set the pace. The rest were held, or stand for dropped ones.
    std::ranges::sort(lengths);
    const auto end = std::ranges::upper_bound(lengths, 1.75 * lengths[lengths.size() / 10]);
    const double pace =
        std::accumulate(lengths.begin(), end, 0.0) / static_cast<double>(end - lengths.begin());
    const auto all_fit = [&](double period, double slack) {
        return std::ranges::all_of(lengths, [&](double length) {
            return std::abs(std::remainder(length, period)) < slack;
        });
    };
    if (all_fit(pace, kTimeSlack)) return rate_with_period(pace);
    // An animator's delays, such as 100 and 150 ms, often lie on a grid that is fit to play.
    constexpr double kGifTick = 0.01;
    for (auto ticks = std::llround(std::min(lengths.front(), 1.0) / kGifTick); ticks >= 2;
         --ticks) {
        if (all_fit(static_cast<double>(ticks) * kGifTick, kTimeSlack))
            return reduced({100, ticks});
    }
    // Else the times were rounded, or jitter, or keep to no pace at all.
    const std::int64_t whole = std::llround(1 / pace);
    const bool is_steady = whole >= 5 && all_fit(pace, std::max(kGifTick, pace / 4));
    return {is_steady ? whole : std::max<std::int64_t>(whole, 30), 1};
}

}  // namespace retrofx::media
