#include "render/flash/flash_counter.h"

#include <algorithm>
#include <utility>

#include "base/color.h"

namespace retrofx::render {
namespace {

// These five thresholds come from WCAG 2.2.
constexpr float kMinLuminanceChange = 0.1F;
constexpr float kBrightestValley = 0.8F;
constexpr float kSaturatedRed = 0.8F;
constexpr float kMinChromaticityChange = 0.2F;
constexpr float kMaxOfField = 0.25F;

/// The black level of a screen. Without it, black would have no chromaticity, and very dark noise
/// would count as saturated.
constexpr float kFlare = 0.001F;

/// Cells count as simultaneous within this time, since a gradual flash reaches them unevenly.
constexpr double kTogetherSeconds = 0.05;

/// A spot counts as a balanced pattern if the net fraction of pixels changing one way is below
/// this.
constexpr float kMinShare = 0.5F;

/// A pixel whose level changes by less than this counts as unchanged.
constexpr float kGrain = 0.02F;

constexpr FrameIndex kLongAgo = -1'000'000'000;

const std::array<float, 256>& linear_table() {
    static const auto table = [] {
        std::array<float, 256> linear{};
        for (int code = 0; code < 256; ++code) {
            linear[code] = static_cast<float>(to_linear(code / 255.0));
        }
        return linear;
    }();
    return table;
}

float luminance(Light light) {
    return 0.2126F * light.red + 0.7152F * light.green + 0.0722F * light.blue;
}

float redness(Light light) {
    return (light.red + kFlare) / (light.red + light.green + light.blue + 3 * kFlare);
}

/// The CIE 1976 u'v' chromaticity.
Vec2 chromaticity(Light light) {
    const auto [r, g, b] = Light{light.red + kFlare, light.green + kFlare, light.blue + kFlare};
    const double x = 0.4124 * r + 0.3576 * g + 0.1805 * b;
    const double y = luminance({r, g, b});
    const double z = 0.0193 * r + 0.1192 * g + 0.9505 * b;
    return Vec2{4 * x, 9 * y} * (1 / (x + 15 * y + 3 * z));
}

}  // namespace

Light light_of(const Spot& spot) {
    const std::array<float, 256>& linear = linear_table();
    Light sum;
    for (const Shade shade : spot) {
        sum = {sum.red + linear[shade[0]], sum.green + linear[shade[1]],
               sum.blue + linear[shade[2]]};
    }
    const auto count = static_cast<float>(spot.size());
    return {sum.red / count, sum.green / count, sum.blue / count};
}

FlashCounter::FlashCounter(FlashKind kind, Rational fps) : kind_(kind), fps_(fps.value()) {}

float FlashCounter::level_of(Light light) const {
    return kind_ == FlashKind::Red ? redness(light) : luminance(light);
}

bool FlashCounter::is_change(Light valley, Light peak) const {
    if (kind_ == FlashKind::Red) {
        return redness(peak) >= kSaturatedRed &&
               length(chromaticity(peak) - chromaticity(valley)) > kMinChromaticityChange;
    }
    return luminance(peak) - luminance(valley) >= kMinLuminanceChange &&
           luminance(valley) < kBrightestValley;
}

FlashCounter::Shares FlashCounter::shares_between(const Spot& valley, const Spot& peak) const {
    const auto level = [&, &linear = linear_table()](Shade shade) {
        return level_of({linear[shade[0]], linear[shade[1]], linear[shade[2]]});
    };
    const float each = 1.0F / static_cast<float>(peak.size());
    Shares shares;
    for (std::size_t i = 0; i < peak.size(); ++i) {
        const float rise = level(peak[i]) - level(valley[i]);
        if (rise > kGrain) shares.with += each;
        if (rise < -kGrain) shares.against += each;
    }
    return shares;
}

/// Updates a cell's peak and valley. Returns whether it made a transition that counts.
bool FlashCounter::follow(Cell& cell, FrameIndex frame, const Spot& spot, Light light) const {
    const float level = level_of(light);
    const bool rises =
        cell.heading <= 0 && level > cell.valley.level && is_change(cell.valley.light, light);
    const bool falls =
        !rises && cell.heading >= 0 && level < cell.peak.level && is_change(light, cell.peak.light);
    if (rises || level > cell.peak.level) cell.peak = {level, light, spot};
    if (falls || level < cell.valley.level) cell.valley = {level, light, spot};
    if (!rises && !falls) return false;

    cell.heading = rises ? 1 : -1;
    const auto [with, against] = shares_between(cell.valley.spot, cell.peak.spot);
    // Behind scanlines or a mask, few pixels flash but all in one direction. Noise rarely does that
    // twice in a row.
    const bool was_opposed = std::exchange(cell.was_opposed, against > 0);
    if (with - against < kMinShare && (against > 0 || was_opposed)) {
        // Fine noise is sometimes unbalanced at random, so a balanced change cancels the last one.
        std::shift_right(cell.changes.begin(), cell.changes.end(), 1);
        cell.changes.front() = kLongAgo;
        return false;
    }
    cell.share = with - against;
    std::shift_left(cell.changes.begin(), cell.changes.end(), 1);
    cell.changes.back() = frame;
    return true;
}

bool FlashCounter::is_flashing(const Cell& cell) const {
    return static_cast<double>(cell.changes.back() - cell.changes.front()) < fps_;
}

/// If the flashing area in any field of view exceeds the limit at `frame`, returns the frame at
/// which its last four flashes began.
std::optional<FrameIndex> FlashCounter::start_of_excess(FrameIndex frame) const {
    const auto flashes_now = [&](const Cell& cell) {
        return static_cast<double>(frame - cell.changes.back()) <= kTogetherSeconds * fps_ &&
               cell.changes.back() != kLongAgo && is_flashing(cell);
    };
    // A summed-area table of the flashing area.
    std::array<std::array<float, kFlashGrid.width + 1>, kFlashGrid.height + 1> sums{};
    std::vector<FrameIndex> starts;
    float max = 0;
    for (int y = 1; y <= kFlashGrid.height; ++y) {
        for (int x = 1; x <= kFlashGrid.width; ++x) {
            const Cell& cell = cells_[(y - 1) * kFlashGrid.width + x - 1];
            sums[y][x] = sums[y - 1][x] + sums[y][x - 1] - sums[y - 1][x - 1];
            if (flashes_now(cell)) {
                sums[y][x] += cell.share;
                starts.push_back(cell.changes.front());
            }
            const int left = std::max(x - kFlashField.width, 0);
            const int top = std::max(y - kFlashField.height, 0);
            max = std::max(max, sums[y][x] - sums[top][x] - sums[y][left] + sums[top][left]);
        }
    }
    if (max <= kMaxOfField * static_cast<float>(kFlashField.area())) return std::nullopt;
    const auto median = starts.begin() + std::ssize(starts) / 2;
    std::ranges::nth_element(starts, median);
    return *median;
}

void FlashCounter::add(FrameIndex frame, const std::vector<Spot>& spots,
                       const std::vector<Light>& lights) {
    for (std::size_t i = cells_.size(); i < spots.size(); ++i) {
        const Extreme first{level_of(lights[i]), lights[i], spots[i]};
        cells_.push_back({.valley = first, .peak = first});
        cells_.back().changes.fill(kLongAgo);
    }

    bool has_flashed = false;
    for (std::size_t i = 0; i < spots.size(); ++i) {
        has_flashed |= follow(cells_[i], frame, spots[i], lights[i]) && is_flashing(cells_[i]);
    }
    const std::optional<FrameIndex> start = has_flashed ? start_of_excess(frame) : std::nullopt;
    if (!start) return;
    if (found_.empty() || *start > found_.back().end) found_.emplace_back();
    found_.back() = hull(found_.back(), {*start, frame + 1});
}

}  // namespace retrofx::render
