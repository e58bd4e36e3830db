#include "analysis/edge_spectrum.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <numbers>
#include <numeric>
#include <utility>

#include "base/vectorised.h"

namespace retrofx::analysis {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kNyquist = 0.5;
constexpr std::size_t kMaxPeaks = 6;

/// Differences up to this size are taken for noise.
constexpr int kDifferenceNoise = 2;

/// A value for each position along the lines.
using Profile = std::vector<double>;

RETROFX_VECTORISED void add_differences(const Image& lines, Profile& firsts, Profile& seconds) {
    const auto [count, length] = lines.size();
    for (int position = 1; position + 1 < length; ++position) {
        const std::uint8_t* before = lines.row(position - 1);
        const std::uint8_t* row = lines.row(position);
        const std::uint8_t* after = lines.row(position + 1);
        int first = 0;
        int second = 0;
        for (int i = 0; i < count; ++i) {
            first += std::max(std::abs(row[i] - before[i]) - kDifferenceNoise, 0);
            second += std::max(std::abs(before[i] - 2 * row[i] + after[i]) - kDifferenceNoise, 0);
        }
        firsts[position] += first;
        seconds[position] += second;
    }
}

/// Each value relative to its surroundings, so that a few strong edges do not drown the rest.
Profile levelled(Profile profile) {
    constexpr std::ptrdiff_t kReach = 8;
    const std::ptrdiff_t length = std::ssize(profile);
    const double floor = 1 + 0.03 * std::accumulate(profile.begin(), profile.end(), 0.0) /
                                 static_cast<double>(length);
    for (double& value : profile) value = std::log(value + floor);
    Profile result(length);
    for (std::ptrdiff_t i = 1; i + 1 < length; ++i) {
        const auto first = profile.begin() + std::max<std::ptrdiff_t>(i - kReach, 1);
        const auto last = profile.begin() + std::min(i + kReach + 1, length - 1);
        const double mean = std::accumulate(first, last, 0.0) / static_cast<double>(last - first);
        result[i] = profile[i] - mean;
    }
    return result;
}

/// The Fourier coefficients at evenly spaced frequencies, by Goertzel's recurrence.
RETROFX_VECTORISED std::vector<std::complex<double>> spectrum_of(const Profile& profile,
                                                                 double lowest, double step,
                                                                 int count) {
    std::vector<double> factor(count);
    std::vector<double> last(count);
    std::vector<double> earlier(count);
    for (int k = 0; k < count; ++k) factor[k] = 2 * std::cos(kTurn * (lowest + k * step));
    for (std::size_t i = profile.size(); i-- > 0;) {
        const double value = profile[i];
        for (int k = 0; k < count; ++k) earlier[k] = value + factor[k] * last[k] - earlier[k];
        std::swap(last, earlier);
    }
    std::vector<std::complex<double>> spectrum(count);
    for (int k = 0; k < count; ++k) {
        spectrum[k] = last[k] - earlier[k] * std::polar(1.0, -kTurn * (lowest + k * step));
    }
    return spectrum;
}

/// The distance between the frequencies that are searched.
double step_of(const Profile& profile) {
    return 0.5 / static_cast<double>(profile.size());
}

/// The spacing of the profile's crests, for the peak within a step of `frequency`.
Spacing refined(const Profile& profile, double frequency) {
    constexpr int kSteps = 32;
    const double reach = step_of(profile);
    // A peak at the Nyquist frequency merges with its own alias.
    const bool is_nyquist = frequency > kNyquist - 1.5 * reach;
    const double lowest = is_nyquist ? kNyquist : frequency - reach;
    const double step = reach / kSteps;
    const auto fine = spectrum_of(profile, lowest, step, is_nyquist ? 1 : 2 * kSteps + 1);
    const auto peak = std::ranges::max_element(fine, {}, [](auto c) { return std::norm(c); });
    const double pitch = 1 / (lowest + static_cast<double>(peak - fine.begin()) * step);
    return {std::arg(*peak) / kTurn * pitch, pitch};
}

std::vector<Spacing> strongest_crests(const Profile& profile, double max_pitch) {
    const double step = step_of(profile);
    const int count = static_cast<int>((kNyquist - 1 / max_pitch) / step) + 2;
    const auto spectrum = spectrum_of(profile, kNyquist, -step, count);
    std::vector<std::pair<double, double>> peaks;  // The strength and the frequency.
    for (int k = 0; k + 1 < count; ++k) {
        const double power = std::norm(spectrum[k]);
        if (power <= std::norm(spectrum[k + 1])) continue;
        if (k > 0 && power < std::norm(spectrum[k - 1])) continue;
        // The harmonics of sharp edges are as strong as their fundamental, which must come first.
        const double frequency = kNyquist - k * step;
        peaks.emplace_back(power * (1 - frequency / 2), frequency);
    }
    std::ranges::sort(peaks, std::greater());
    peaks.resize(std::min(peaks.size(), kMaxPeaks));
    std::vector<Spacing> crests;
    crests.reserve(peaks.size());
    for (const auto& peak : peaks) crests.push_back(refined(profile, peak.second));
    return crests;
}

/// A second difference is centred on its pixel, half a cell from an edge.
Spacing from_centres(Spacing crests) {
    return {crests.edge + 0.5 + crests.pitch / 2, crests.pitch};
}

}  // namespace

EdgeSpectrum::EdgeSpectrum(const ScanLines& lines)
    : first_(lines.length()), second_(lines.length()) {
    for (const Image& frame : lines.frames) add_differences(frame, first_, second_);
    first_ = levelled(std::move(first_));
    second_ = levelled(std::move(second_));
}

std::vector<Spacing> EdgeSpectrum::strongest(double max_pitch) const {
    std::vector<Spacing> spacings = strongest_crests(first_, max_pitch);
    for (const Spacing crests : strongest_crests(second_, max_pitch)) {
        spacings.push_back(from_centres(crests));
    }
    return spacings;
}

std::vector<Spacing> EdgeSpectrum::near(double pitch) const {
    return {refined(first_, 1 / pitch), from_centres(refined(second_, 1 / pitch))};
}

}  // namespace retrofx::analysis
