#include "media/read/nominal_fps.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "base/limits.h"
#include "media/read/frame_scan.h"

namespace retrofx::media {
namespace {

constexpr double kMinFps = 0.001;

/// Snaps a rate measured from rounded timestamps to a nearby integer or NTSC (1000/1001) rate.
std::optional<Rational> snapped_rate(double fps) {
    const std::int64_t rounded = std::llround(fps);
    for (const Rational snapped : {Rational{rounded, 1}, Rational{rounded * 1000, 1001}}) {
        if (std::abs(snapped.value() / fps - 1) < 0.0003) return reduced(snapped);
    }
    return std::nullopt;
}

Rational rate_with_period(double seconds) {
    const double fps = std::clamp(1 / seconds, kMinFps, 1e9);
    if (const std::optional<Rational> snapped = snapped_rate(fps)) return *snapped;
    const AVRational rate = av_d2q(fps, std::max(60'000, static_cast<int>(fps) + 1));
    return {rate.num, rate.den};
}

/// The lowest rate, up to 60, at which every duration is an integer number of frames. Equal
/// durations give their own rate, however high.
std::optional<Rational> exact_rate(std::span<const double> lengths) {
    constexpr double kMinPeriod = 0.0166;
    constexpr double kRounding = 2e-5;  // libav counts an APNG's fractions in steps of 1e-5 s.
    const double shortest = std::ranges::min(lengths);
    const double total = std::accumulate(lengths.begin(), lengths.end(), 0.0);
    for (int parts = 1; parts == 1 || shortest / parts >= kMinPeriod; ++parts) {
        double frames = 0;
        const auto fits = [&](double length) {
            const double count = std::round(length * parts / shortest);
            frames += count;
            return std::abs(length - count * shortest / parts) < kRounding * (1 + count / parts);
        };
        if (std::ranges::all_of(lengths, fits)) return rate_with_period(total / frames);
    }
    return std::nullopt;
}

enum class Origin { Animation, Recording };

/// Estimates a rate for durations that fit no grid, because they are rounded, jittery or irregular.
Rational approximate_rate(std::vector<double> lengths, Origin origin) {
    // The short frames set the rate. Longer ones were held, or cover dropped frames.
    std::ranges::sort(lengths);
    const auto end = std::ranges::upper_bound(lengths, 1.75 * lengths[lengths.size() / 10]);
    const double period =
        std::accumulate(lengths.begin(), end, 0.0) / static_cast<double>(end - lengths.begin());
    constexpr double kGifTick = 0.01;
    // An animation's delays have only rounding errors, but a recording also jitters.
    const bool is_animation = origin == Origin::Animation;
    const double slack =
        is_animation ? std::min(kGifTick, period / 3) : std::max(kGifTick, period / 4);
    const auto fits = [&](double length) {
        return std::abs(std::remainder(length, period)) < slack;
    };
    const std::int64_t rounded = std::llround(1 / period);
    if (rounded >= 5 && std::ranges::all_of(lengths, fits)) return {rounded, 1};
    // A render multiplies an animation's rate as far as its shortest frames need.
    return {is_animation ? 30 : std::max<std::int64_t>(rounded, 30), 1};
}

Rational rate_of_lengths(std::vector<double> lengths, Origin origin) {
    std::erase_if(lengths, [](double length) { return length <= 0; });
    if (lengths.empty()) return {30, 1};
    const std::optional<Rational> exact = exact_rate(lengths);
    return exact ? *exact : approximate_rate(std::move(lengths), origin);
}

Rational measured_rate(const Demuxer& demuxer) {
    const InputFile& file = demuxer.file();
    std::vector<double> lengths = frame_lengths(file.name());
    const Rational rate = demuxer.is_animation()
                              ? rate_of_delays(std::move(lengths))
                              : rate_of_lengths(std::move(lengths), Origin::Recording);
    if (rate.value() <= limits::kFps) return rate;
    refuse(file, fmt::format("its {:.0f} frames a second are past the limit of {}", rate.value(),
                             limits::kFps));
}

}  // namespace

Rational nominal_fps(const Demuxer& demuxer, AVStream& stream) {
    // Each frame of a GIF or an APNG has its own delay, and libav examines only a few.
    if (demuxer.is_animation()) return measured_rate(demuxer);

    // libav guesses the finest grid that fits the timestamps. With jitter, that is a multiple of
    // the real rate, or the time base itself.
    const AVRational grid = av_guess_frame_rate(&demuxer.format(), &stream, nullptr);
    const double finest = grid.num > 0 && grid.den > 0 ? av_q2d(grid) : 0;
    const double mean = stream.avg_frame_rate.den > 0 ? av_q2d(stream.avg_frame_rate) : 0;
    const bool jitters = finest > 61 && mean >= 20 && mean < 0.75 * finest;
    const double fps = jitters || finest == 0 ? mean : finest;
    // A browser's recording states no rate, only a time base of milliseconds.
    if (fps < kMinFps || fps >= limits::kFps) return measured_rate(demuxer);

    if (const std::optional<Rational> snapped = snapped_rate(fps)) return *snapped;
    if (jitters) return {std::llround(fps), 1};
    return finest > 0 ? reduced({grid.num, grid.den}) : rate_from_decimal(fps);
}

Rational rate_of_delays(std::vector<double> delays) {
    // A pause at the end may have any length, and need not raise the rate.
    const bool ends_in_pause = delays.size() > 3 && delays.back() > 2 * delays[delays.size() - 2];
    if (ends_in_pause) delays.pop_back();
    return rate_of_lengths(std::move(delays), Origin::Animation);
}

}  // namespace retrofx::media
