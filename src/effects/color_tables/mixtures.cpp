#include "effects/color_tables/mixtures.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include "base/hash.h"
#include "effects/color_tables/palette_setting.h"

namespace retrofx::effects {
namespace {

constexpr int kMaxParts = 4;
constexpr int kPixelsPerMixture = kMaxParts + 2;
constexpr int kCubeSteps = 52;  // One entry per five 8-bit levels.
constexpr int kRampSteps = 256;

Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

/// Converts to luma and two colour differences. Unlike Oklab, this space is linear in the encoded
/// values, so a mixture is the weighted mean of its colours.
Vec3 place_of(const Vec3& color) {
    const double luma = dot3(color, {0.299, 0.587, 0.114});
    return {luma, 0.4 * (color[2] - luma), 0.55 * (color[0] - luma)};
}

/// Oklab with extra weight on hue, because a plain sky is better in the wrong blue than in grey.
Vec3 plain_place_of(Rgb color) {
    constexpr double kChromaWeight = 1.8;
    constexpr double kMaxChroma = 0.17;  // Or a vivid dark colour would match a light one.
    const auto [lightness, a, b] = to_oklab(color);
    const double weight = kChromaWeight * kMaxChroma / std::max(std::hypot(a, b), kMaxChroma);
    return {lightness, weight * a, weight * b};
}

std::size_t nearest_of(const std::vector<Vec3>& places, const Vec3& target) {
    const auto distance = [&](const Vec3& place) { return dot3(place - target, place - target); };
    return std::ranges::min_element(places, {}, distance) - places.begin();
}

struct Mixture {
    int count = 0;
    std::array<int, kMaxParts + 1> parts{};  ///< Palette indices, plus one candidate.
    std::array<double, kMaxParts> shares{};
    Vec3 residual{};  ///< The mixture's mean minus the target.
    double cost = std::numeric_limits<double>::infinity();
};

/// Finds the weights that minimise |mean - target|² + contrast_weight * mean(|colour - target|²).
/// The problem is convex, so swapping in one colour at a time converges. Starting from the previous
/// solution makes that fast.
class Mixer {
public:
    Mixer(std::vector<Vec3> places, double spread)
        : places_(std::move(places)), contrast_weight_(1 / std::clamp(spread, 1e-3, 1 - 1e-3) - 1) {
        // Regular palettes have ties. A tiny bias makes neighbouring entries pick the same mixture.
        for (std::size_t i = 0; i < places_.size(); ++i) bias_.push_back(1e-7 * unit_hash(0, i));
    }

    const Mixture& mix(const Vec3& target) {
        target_ = target;
        const std::optional<Mixture> as_before = balanced(best_);
        best_ = as_before ? *as_before : best_within(best_, 0);
        while (const std::optional<int> part = steepest_part()) {
            Mixture trial = best_;
            trial.parts[trial.count++] = *part;
            trial = best_within(trial, 1U << best_.count);
            if (trial.cost >= best_.cost) break;
            best_ = trial;
        }
        return best_;
    }

private:
    Vec3 offset(int part) const { return places_[part] - target_; }
    double penalty(int part) const {
        return contrast_weight_ * (dot3(offset(part), offset(part)) + bias_[part]);
    }

    std::optional<int> steepest_part() const {
        const auto slope = [&](int part) {
            return 2 * dot3(best_.residual, offset(part)) + penalty(part);
        };
        std::optional<int> steepest;
        double min = slope(best_.parts[0]) - 1e-13;
        for (int part = 0; part < std::ssize(places_); ++part) {
            if (slope(part) >= min) continue;
            min = slope(part);
            steepest = part;
        }
        return steepest;
    }

    /// Returns the best subset of the colours that includes those in the bitmask `required`.
    Mixture best_within(const Mixture& all, unsigned required) const {
        Mixture best;
        for (unsigned chosen = 1; chosen < 1U << all.count; ++chosen) {
            if ((chosen & required) != required || std::popcount(chosen) > kMaxParts) continue;
            Mixture some;
            for (int i = 0; i < all.count; ++i) {
                if ((chosen >> i & 1U) != 0) some.parts[some.count++] = all.parts[i];
            }
            const std::optional<Mixture> mixture = balanced(some);
            if (mixture && mixture->cost < best.cost) best = *mixture;
        }
        return best;
    }

    /// Solves for the best weights. Returns nothing if one is negative or a colour is redundant.
    std::optional<Mixture> balanced(Mixture mixture) const {
        const int first = mixture.parts[0];
        const int others = mixture.count - 1;
        const auto edge = [&](int i) { return places_[mixture.parts[i + 1]] - places_[first]; };

        // The normal equations for the other parts' shares, by Gauss-Jordan elimination.
        std::array<std::array<double, kMaxParts>, kMaxParts - 1> rows{};
        for (int i = 0; i < others; ++i) {
            for (int j = 0; j < others; ++j) rows[i][j] = dot3(edge(i), edge(j));
            rows[i].back() =
                (penalty(first) - penalty(mixture.parts[i + 1])) / 2 - dot3(edge(i), offset(first));
        }
        for (int i = 0; i < others; ++i) {
            if (rows[i][i] < 1e-12) return std::nullopt;
            for (int j = 0; j < others; ++j) {
                const double factor = j == i ? 0 : rows[j][i] / rows[i][i];
                for (int k = 0; k < kMaxParts; ++k) rows[j][k] -= factor * rows[i][k];
            }
        }
        mixture.shares = {1};
        for (int i = 0; i < others; ++i) {
            mixture.shares[i + 1] = rows[i].back() / rows[i][i];
            mixture.shares[0] -= mixture.shares[i + 1];
        }
        if (std::ranges::min(mixture.shares) < 0) return std::nullopt;

        mixture.residual = {};
        mixture.cost = 0;
        for (int i = 0; i < mixture.count; ++i) {
            const Vec3 step = offset(mixture.parts[i]);
            for (int axis = 0; axis < 3; ++axis)
                mixture.residual[axis] += mixture.shares[i] * step[axis];
            mixture.cost += mixture.shares[i] * penalty(mixture.parts[i]);
        }
        mixture.cost += dot3(mixture.residual, mixture.residual);
        return mixture;
    }

    std::vector<Vec3> places_;
    double contrast_weight_;
    std::vector<double> bias_;
    Vec3 target_{};
    Mixture best_{.count = 1};
};

void write(const Mixture& mixture, const std::vector<Rgb>& colors, std::uint8_t* pixels) {
    std::array<std::pair<int, double>, kMaxParts> parts;
    for (int i = 0; i < kMaxParts; ++i) {
        parts[i] = {mixture.parts[std::min(i, mixture.count - 1)], mixture.shares[i]};
    }
    std::ranges::sort(parts);
    double below = 0;
    for (std::size_t i = 0; i < kMaxParts; ++i) {
        below += parts[i].second;
        pixels[i] = static_cast<std::uint8_t>(std::lround(255 * below));
        std::ranges::copy(bytes_of(colors[parts[i].first]), pixels + 4 * (i + 1));
    }
}

}  // namespace

Size mixture_table_size(const Palette& palette) {
    return palette.is_ramp ? Size{kPixelsPerMixture * kRampSteps, 1}
                           : Size{kPixelsPerMixture * kCubeSteps, kCubeSteps * kCubeSteps};
}

Image mixture_table(const Palette& palette, double spread, bool has_plain) {
    const int steps = palette.is_ramp ? kRampSteps : kCubeSteps;
    const double last = steps - 1;
    const auto place = [&](const Vec3& color) { return palette.is_ramp ? color : place_of(color); };

    // An entry that contains a palette colour targets it exactly, so that it is not dithered.
    std::vector<Vec3> places;
    std::vector<Vec3> plain_places;
    std::map<long, Vec3> exact;
    for (const Rgb each : palette.colors) {
        const double rank = static_cast<double>(places.size()) /
                            std::max(static_cast<double>(palette.colors.size()) - 1, 1.0);
        const Vec3 color = palette.is_ramp ? Vec3{rank, 0, 0} : channels_of(each);
        const auto step = [&](int channel) { return std::lround(color[channel] * last); };
        places.push_back(place(color));
        plain_places.push_back(palette.is_ramp ? color : plain_place_of(each));
        exact[step(0) + steps * (step(1) + steps * step(2))] = color;
    }

    Mixer mixer(std::move(places), spread);
    Image table = Image::cleared(mixture_table_size(palette));
    for (long entry = 0; entry < table.size().area() / kPixelsPerMixture; ++entry) {
        const auto level = [&](long step) { return static_cast<double>(step % steps) / last; };
        const Vec3 color = exact.contains(entry) ? exact[entry]
                                                 : Vec3{level(entry), level(entry / steps),
                                                        level(entry / steps / steps)};
        std::uint8_t* pixels = &table.bytes()[entry * kPixelsPerMixture * 4];
        write(mixer.mix(place(color)), palette.colors, pixels);
        if (!has_plain) continue;

        const auto byte = [&](int channel) {
            return static_cast<unsigned>(std::lround(255 * color[channel]));
        };
        const Vec3 target =
            palette.is_ramp ? color : plain_place_of(pack_rgb(byte(0), byte(1), byte(2)));
        std::ranges::copy(bytes_of(palette.colors[nearest_of(plain_places, target)]),
                          pixels + 4L * (kMaxParts + 1));
    }
    return table;
}

}  // namespace retrofx::effects
