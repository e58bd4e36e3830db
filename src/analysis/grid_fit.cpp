#include "analysis/grid_fit.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "base/vectorised.h"

namespace retrofx::analysis {
namespace {

constexpr int kBand = ScanLines::kBand;
constexpr int kWeightBits = 6;

/// Errors up to this size are taken for noise.
constexpr std::int16_t kErrorNoise = 4;

/// A pixel that is this far outside the range of the centres beside it is bold detail.
constexpr int kBoldDetail = 64;

/// Fewer such pixels in a region are dither or noise.
constexpr int kMinBoldPixels = 6;

/// A region's length, in cells.
constexpr int kRegionCells = 12;

/// A position along the lines, and the cell centres that it lies between.
struct Tap {
    int position = 0;
    int before = 0;
    int after = 0;
    int weight = 0;          ///< That of `after`.
    int edge = 0;            ///< The index of the cell edge between the two.
    bool is_halved = false;  ///< An edge halves the pixel, so scalers differ on its value.
};

int half_cell(Spacing spacing) {
    return static_cast<int>(spacing.pitch / 2 + 0.25);
}

/// Leaves out the outermost cells, which may hold a border, and leaves room for half_cell().
std::vector<Tap> taps_of(Spacing spacing, double blend, int length) {
    const double pitch = spacing.pitch;
    const double first = spacing.edge - pitch * std::floor(spacing.edge / pitch - 1.25);
    const bool is_whole = spacing.has_whole_pitch(length);
    std::vector<Tap> taps;
    for (int index = 0; first + (index + 1.75) * pitch < length; ++index) {
        const double edge = first + index * pitch;
        const int before = static_cast<int>(edge - pitch / 2 + 1e-6);
        const int after = static_cast<int>(edge + pitch / 2 + 1e-6);
        for (int position = before + 1; position < after; ++position) {
            const auto ramp = [&](int at) {
                const double share = 0.5 + (at + 0.5 - edge) / std::max(blend * pitch, 1e-3);
                return blend == 1 ? share : std::clamp(share, 0.0, 1.0);
            };
            const double weight = (ramp(position) - ramp(before)) / (ramp(after) - ramp(before));
            taps.push_back({position, before, after,
                            static_cast<int>(std::lround(std::ldexp(weight, kWeightBits))), index,
                            blend == 0 && !is_whole && std::abs(position + 0.5 - edge) < 0.2});
        }
    }
    return taps;
}

/// How far a value is outside the range of two others. It is negative inside.
int outside(int value, int a, int b) {
    return std::max(value - std::max(a, b), std::min(a, b) - value);
}

/// Adds the squared error at one tap to `sums`, for each `band` lines. The cells are moved by
/// `shift` pixels.
RETROFX_VECTORISED void add_errors(const Image& lines, const Tap& tap, int shift, int band,
                                   double* sums) {
    const std::uint8_t* row = lines.row(tap.position + shift);
    const std::uint8_t* before = lines.row(tap.before + shift);
    const std::uint8_t* after = lines.row(tap.after + shift);
    const auto weight = static_cast<std::int16_t>(tap.weight);
    const bool is_halved = tap.is_halved;
    const int count = lines.size().width;
    for (int start = 0; start < count; start += band) {
        int sum = 0;
        for (int i = start; i < start + band; ++i) {
            // The narrow types double the width of the vectors.
            const auto rise = static_cast<std::int16_t>((after[i] - before[i]) * weight);
            const auto off = static_cast<std::int16_t>(row[i] - before[i] - (rise >> kWeightBits));
            const auto miss = static_cast<std::int16_t>(
                is_halved ? outside(row[i], before[i], after[i]) : std::abs(off));
            const auto error = static_cast<std::int16_t>(std::max(miss, kErrorNoise) - kErrorNoise);
            sum += error * error;
        }
        *sums++ += sum;
    }
}

/// Adds each band's count of bold detail at one tap to `counts`.
RETROFX_VECTORISED void add_missed(const Image& lines, const Tap& tap, int* counts) {
    const std::uint8_t* row = lines.row(tap.position);
    const std::uint8_t* before = lines.row(tap.before);
    const std::uint8_t* after = lines.row(tap.after);
    for (int start = 0; start < lines.size().width; start += kBand) {
        int count = 0;
        for (int i = start; i < start + kBand; ++i) {
            count += static_cast<int>(outside(row[i], before[i], after[i]) > kBoldDetail);
        }
        *counts++ += count;
    }
}

double total_error(const Image& lines, const std::vector<Tap>& taps, int shift) {
    double total = 100;  // This keeps the ratio of two tiny errors near 1.
    for (const Tap& tap : taps) add_errors(lines, tap, shift, lines.size().width, &total);
    return total;
}

}  // namespace

GridFit fit_grid(const ScanLines& lines, Spacing spacing) {
    GridFit best{spacing};
    for (const double blend : {0.0, 0.5, 1.0}) {
        const std::vector<Tap> taps = taps_of(spacing, blend, lines.length());
        const double error = total_error(lines.busiest, taps, 0);
        const double misfit = error / total_error(lines.busiest, taps, half_cell(spacing));
        if (misfit < best.misfit) {
            best = {spacing, blend, misfit, error / static_cast<double>(taps.size())};
        }
    }
    return best;
}

GridSupport support_for(const ScanLines& lines, const GridFit& fit) {
    const std::vector<Tap> taps = taps_of(fit.spacing, fit.blend, lines.length());
    if (taps.empty()) return {};
    const std::size_t bands = lines.frames.front().size().width / kBand;
    const std::size_t edges = taps.back().edge + 1;
    const std::size_t regions = bands * (edges / kRegionCells + 1);
    const double min_error = 400 * fit.spacing.pitch;
    GridSupport support;
    std::vector<bool> is_used(edges);
    for (const Image& frame : lines.frames) {
        std::vector<double> error(bands * edges);
        std::vector<double> moved(bands * edges);
        std::vector<int> missed(regions);
        for (const Tap& tap : taps) {
            add_errors(frame, tap, 0, kBand, &error[tap.edge * bands]);
            add_errors(frame, tap, half_cell(fit.spacing), kBand, &moved[tap.edge * bands]);
            add_missed(frame, tap, &missed[tap.edge / kRegionCells * bands]);
        }
        std::vector<double> region_error(regions);
        std::vector<double> region_moved(regions);
        for (std::size_t i = 0; i < error.size(); ++i) {
            const std::size_t region = i / bands / kRegionCells * bands + i % bands;
            region_error[region] += error[i];
            region_moved[region] += moved[i];
            if (moved[i] > 4 * error[i] + min_error / 4) is_used[i / bands] = true;
        }
        int lost = 0;
        for (std::size_t i = 0; i < regions; ++i) {
            if (missed[i] >= kMinBoldPixels) lost += missed[i];
            if (std::max(region_error[i], region_moved[i]) < min_error) continue;
            ++support.detailed;
            if (region_error[i] > 0.8 * region_moved[i]) ++support.astray;
        }
        support.lost = std::max(support.lost, lost * lines.gap);
    }
    // At a fractional pitch, a move of half a cell can pass an edge's error to its neighbour.
    if (fit.blend == 0 && fit.spacing.pitch >= 3) {
        std::vector<double> error(edges);
        std::vector<double> nudged(edges);
        const int count = lines.busiest.size().width;
        for (const Tap& tap : taps) {
            add_errors(lines.busiest, tap, 0, count, &error[tap.edge]);
            add_errors(lines.busiest, tap, 1, count, &nudged[tap.edge]);
        }
        for (std::size_t i = 0; i < edges; ++i) {
            if (nudged[i] > 4 * error[i] + min_error) is_used[i] = true;
        }
    }
    for (std::size_t i = 1; i < edges; ++i) {
        if (is_used[i - 1] && is_used[i]) ++support.single_cells;
    }
    const auto unused = (std::find(is_used.begin(), is_used.end(), true) - is_used.begin()) +
                        (std::find(is_used.rbegin(), is_used.rend(), true) - is_used.rbegin());
    support.span = 1 - static_cast<double>(unused) / static_cast<double>(edges);
    return support;
}

}  // namespace retrofx::analysis
