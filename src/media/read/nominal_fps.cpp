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

/// A rate worked out from rounded times is a little off the one that was meant.
std::optional<Rational> meant_rate(double fps) {
    const std::int64_t whole = std::llround(fps);
    for (const Rational meant : {Rational{whole, 1}, Rational{whole * 1000, 1001}}) {
        if (std::abs(meant.value() / fps - 1) < 0.0003) return reduced(meant);
    }
    return std::nullopt;
}

Rational rate_with_period(double seconds) {
    const double fps = std::clamp(1 / seconds, kMinFps, 1e9);
    if (const std::optional<Rational> meant = meant_rate(fps)) return *meant;
    const AVRational rate = av_d2q(fps, std::max(60'000, static_cast<int>(fps) + 1));
    return {rate.num, rate.den};
}

/// The lowest rate, up to 60, of which every length is a whole number of frames. Equal lengths give
/// their own rate, however high.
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

/// For lengths that lie on no grid, since they were rounded, jitter, or keep to no pace at all.
Rational approximate_rate(std::vector<double> lengths, Origin origin) {
    // The short frames set the pace. The rest were held, or stand for dropped ones.
    std::ranges::sort(lengths);
    const auto end = std::ranges::upper_bound(lengths, 1.75 * lengths[lengths.size() / 10]);
    const double pace =
        std::accumulate(lengths.begin(), end, 0.0) / static_cast<double>(end - lengths.begin());
    constexpr double kGifTick = 0.01;
    // An animation's delays are off only by rounding, but a recording jitters.
    const bool is_animation = origin == Origin::Animation;
    const double slack = is_animation ? std::min(kGifTick, pace / 3) : std::max(kGifTick, pace / 4);
    const auto fits = [&](double length) { return std::abs(std::remainder(length, pace)) < slack; };
    const std::int64_t whole = std::llround(1 / pace);
    if (whole >= 5 && std::ranges::all_of(lengths, fits)) return {whole, 1};
    // A render multiplies an animation's rate as far as its shortest frames need.
    return {is_animation ? 30 : std::max<std::int64_t>(whole, 30), 1};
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
    // Each frame of a GIF or an APNG has a delay of its own, and libav looks only at a few.
    if (demuxer.is_animation()) return measured_rate(demuxer);

    // libav guesses the finest grid that the frames lie on. Where they only jitter, that is a
    // multiple of the real rate, or the clock's own.
    const AVRational grid = av_guess_frame_rate(&demuxer.format(), &stream, nullptr);
    const double finest = grid.num > 0 && grid.den > 0 ? av_q2d(grid) : 0;
    const double mean = stream.avg_frame_rate.den > 0 ? av_q2d(stream.avg_frame_rate) : 0;
    const bool jitters = finest > 61 && mean >= 20 && mean < 0.75 * finest;
    const double fps = jitters || finest == 0 ? mean : finest;
    // A browser's recording states no rate, and has only its clock of milliseconds.
    if (fps < kMinFps || fps >= limits::kFps) return measured_rate(demuxer);

    if (const std::optional<Rational> meant = meant_rate(fps)) return *meant;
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
