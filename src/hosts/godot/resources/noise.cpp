#include "hosts/godot/resources/noise.h"

#include <algorithm>
#include <numbers>

namespace retrofx::hosts::godot {
namespace {

using std::numbers::pi;
using std::numbers::sqrt3;

/// Beyond this, a lattice point's coordinates would overflow an int.
constexpr double kMaxCoordinate = 1e9;

int clamped_int(const Section& section, std::string_view name, int otherwise, int max) {
    return static_cast<int>(std::clamp<double>(section.number(name, otherwise), 0, max));
}

/// The lattice cell that contains a position.
struct Cell {
    Cell(Vec2 position, std::uint32_t noise_seed)
        : corner{std::floor(position.x), std::floor(position.y)},
          inside(position - corner),
          seed(noise_seed) {}

    /// Hashes the lattice point at this offset from the cell's corner.
    std::uint32_t hash(int right, int down) const {
        const auto x = static_cast<std::uint32_t>(static_cast<int>(corner.x) + right);
        const auto y = static_cast<std::uint32_t>(static_cast<int>(corner.y) + down);
        return (seed ^ (x * 501125321U) ^ (y * 1136930381U)) * 0x27d4eb2dU;
    }

    Vec2 from(int right, int down) const { return {inside.x - right, inside.y - down}; }

    double value(int right, int down) const {
        const std::uint32_t square = hash(right, down) * hash(right, down);
        return static_cast<std::int32_t>(square ^ (square << 19U)) * 0x1p-31;
    }

    /// The gradient table holds 24 directions five times, followed by 8 more directions.
    Vec2 gradient(int right, int down) const {
        static const auto directions = [] {
            std::array<Vec2, 128> all;
            for (int i = 0; i < 128; ++i) {
                const double angle = 2 * pi * (i < 120 ? (i + 0.5) / 24 : (i + 0.5) / 8);
                all[i] = {std::sin(angle), std::cos(angle)};
            }
            return all;
        }();
        const std::uint32_t bits = hash(right, down);
        return directions[((bits ^ (bits >> 15U)) >> 1U) % directions.size()];
    }

    Vec2 corner;
    Vec2 inside;
    std::uint32_t seed;
};

template <typename Corner>
double blended(Vec2 share, Corner corner) {
    return std::lerp(std::lerp(corner(0, 0), corner(1, 0), share.x),
                     std::lerp(corner(0, 1), corner(1, 1), share.x), share.y);
}

double simplex(Vec2 position, std::uint32_t seed, double reach_squared) {
    const double skew = (position.x + position.y) * (sqrt3 - 1) / 2;
    const Cell cell(position + Vec2{skew, skew}, seed);
    double sum = 0;
    for (int down = -1; down <= 2; ++down) {
        for (int right = -1; right <= 2; ++right) {
            const Vec2 skewed = cell.from(right, down);
            const double unskew = (skewed.x + skewed.y) * (3 - sqrt3) / 6;
            const Vec2 away = skewed - Vec2{unskew, unskew};
            const double near = reach_squared - dot(away, away);
            if (near > 0) sum += near * near * near * near * dot(away, cell.gradient(right, down));
        }
    }
    return sum;
}

double perlin(const Cell& cell) {
    const auto ease = [](double t) { return t * t * t * (t * (6 * t - 15) + 10); };
    return blended({ease(cell.inside.x), ease(cell.inside.y)}, [&](int right, int down) {
        return dot(cell.from(right, down), cell.gradient(right, down));
    });
}

double value(const Cell& cell) {
    const auto ease = [](double t) { return t * t * (3 - 2 * t); };
    return blended({ease(cell.inside.x), ease(cell.inside.y)},
                   [&](int right, int down) { return cell.value(right, down); });
}

double cubic_value(const Cell& cell) {
    const auto cubic = [](double t, auto at) {
        const double third = at(2) - at(1) - at(-1) + at(0);
        return at(0) + t * (at(1) - at(-1) + t * (at(-1) - at(0) - third + t * third));
    };
    return cubic(cell.inside.y, [&](int down) {
        return cubic(cell.inside.x, [&](int right) { return cell.value(right, down); });
    });
}

}  // namespace

Noise::Noise(const Resource& resource) {
    const Section& section = *resource.section;
    seed_ = static_cast<std::uint32_t>(
        static_cast<std::int64_t>(std::fmod(section.number("seed", 0), 0x1p32)));
    if (resource.type == "OpenSimplexNoise") {
        imitated_ = resource.type;
        octaves_ = std::max(clamped_int(section, "octaves", 3, 9), 1);
        // OpenSimplex noise has a lower frequency and amplitude than simplex noise.
        frequency_ = 0.55 / std::max(section.number("period", 64), 0.1);
        strength_ = 0.85;
        lacunarity_ = section.number("lacunarity", 2);
        gain_ = section.number("persistence", 0.5);
        return;
    }
    kind_ = static_cast<Kind>(clamped_int(section, "noise_type", 1, 5));
    fractal_ = static_cast<Fractal>(clamped_int(section, "fractal_type", 1, 3));
    if (fractal_ != Fractal::None)
        octaves_ = std::max(clamped_int(section, "fractal_octaves", 5, 10), 1);
    if (const auto offset = section.numbers("offset"); offset.size() >= 2) {
        offset_ = {offset[0], offset[1]};
    }
    frequency_ = section.number("frequency", 0.01);
    lacunarity_ = section.number("fractal_lacunarity", 2);
    gain_ = section.number("fractal_gain", 0.5);
    weighting_ = section.number("fractal_weighted_strength", 0);
    ping_pong_ = section.number("fractal_ping_pong_strength", 2);
    jitter_ = section.number("cellular_jitter", 1);
    cell_metric_ = clamped_int(section, "cellular_distance_function", 0, 3);
    cell_result_ = clamped_int(section, "cellular_return_type", 1, 6);
    if (kind_ == Kind::Cellular) imitated_ = "cellular noise";
    if (section.flag("domain_warp_enabled")) imitated_ = "noise with a domain warp";
}

double Noise::cellular(Vec2 position, std::uint32_t seed) const {
    const Cell cell(position + Vec2{0.5, 0.5}, seed);
    double nearest = kMaxCoordinate;
    double second = kMaxCoordinate;
    double shade = 0;
    for (int down = -1; down <= 1; ++down) {
        for (int right = -1; right <= 1; ++right) {
            const Vec2 away = cell.from(right, down) - Vec2{0.5, 0.5} -
                              cell.gradient(right, down) * (0.437 * jitter_);
            const double blocks = std::abs(away.x) + std::abs(away.y);
            const double squared = dot(away, away);
            const double distance =
                std::array{std::sqrt(squared), squared, blocks, blocks + squared}[cell_metric_];
            second = std::min(second, std::max(nearest, distance));
            if (distance >= nearest) continue;
            nearest = distance;
            shade = cell.value(right, down);
        }
    }
    const std::array results{shade + 1,        nearest,
                             second,           (nearest + second) / 2,
                             second - nearest, nearest * second / 2,
                             nearest / second};
    return results[cell_result_] - 1;
}

double Noise::octave(Vec2 position, std::uint32_t seed) const {
    if (!(length(position) < kMaxCoordinate)) return 0;
    // The factors bring each kind to a range of -1 to 1.
    switch (kind_) {
        case Kind::Simplex: return 99.836854 * simplex(position, seed, 0.5);
        case Kind::SmoothSimplex: return 18.241962 * simplex(position, seed, 2.0 / 3);
        case Kind::Cellular: return cellular(position, seed);
        case Kind::Perlin: return 1.4247691 * perlin({position, seed});
        case Kind::CubicValue: return cubic_value({position, seed}) / 2.25;
        case Kind::Value: return value({position, seed});
    }
    return 0;
}

double Noise::at(Vec2 position) const {
    position = (position + offset_) * frequency_;
    double sum = 0;
    double weight = 1;
    double max = 0;
    for (int i = 0; i < octaves_; ++i) {
        double level = octave(position, seed_ + i);
        if (fractal_ == Fractal::Ridged) level = 1 - 2 * std::abs(level);
        if (fractal_ == Fractal::PingPong) {
            level = 1 - 2 * std::abs(std::fmod((level + 1) * ping_pong_, 2.0) - 1);
        }
        sum += level * weight;
        max = max * std::abs(gain_) + 1;
        weight *= gain_ * std::lerp(1.0, std::min(level + 1, 2.0) / 2, weighting_);
        position = position * lacunarity_;
    }
    return strength_ * sum / max;
}

}  // namespace retrofx::hosts::godot
