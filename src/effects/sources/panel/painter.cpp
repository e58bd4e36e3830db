#include "effects/sources/panel/painter.h"

#include <numbers>

namespace retrofx::effects::panel {
namespace {

constexpr double kTau = 2 * std::numbers::pi;

/// The smallest timing value. A smaller one would be 0 in an 8-bit file, and never light.
constexpr double kLatest = 1.0 / 255;

std::uint16_t to_16_bits(double value) {
    return static_cast<std::uint16_t>(std::lround(value * UINT16_MAX));
}

Vec2 rounded(Vec2 point) {
    return {std::round(point.x), std::round(point.y)};
}

Box overlap(Box a, Box b) {
    const Vec2 corner{std::max(a.corner.x, b.corner.x), std::max(a.corner.y, b.corner.y)};
    return {corner,
            {std::max(0.0, std::min(a.end().x, b.end().x) - corner.x),
             std::max(0.0, std::min(a.end().y, b.end().y) - corner.y)}};
}

}  // namespace

Box Box::inset(Vec2 margin) const {
    margin = {std::min(margin.x, size.x / 2), std::min(margin.y, size.y / 2)};
    return {corner + margin, size - margin * 2};
}

Box Box::snapped() const {
    return {rounded(corner), rounded(end()) - rounded(corner)};
}

Box Box::cell(Offset index, Size count) const {
    const Vec2 part{size.x / count.width, size.y / count.height};
    return {corner + Vec2{part.x * index.x, part.y * index.y}, part};
}

std::pair<Offset, Offset> Painter::pixels_in(Box box) const {
    const Box shown = overlap(overlap(box, clip_), {{}, to_vec2(image_.size())}).snapped();
    const auto whole = [](Vec2 at) {
        return Offset{static_cast<int>(at.x), static_cast<int>(at.y)};
    };
    return {whole(shown.corner), whole(shown.end())};
}

void Painter::plot(Offset pixel, Ink ink, Dab dab) const {
    if (dab.coverage <= 0) return;
    std::uint16_t& stored =
        image_.row<std::uint16_t>(pixel.y)[4 * pixel.x + static_cast<int>(ink.channel)];
    const double value = std::lerp(ink.first, ink.last, std::clamp(dab.share, 0.0, 1.0));
    if (value < 0) {
        if (dab.coverage >= 0.5) stored = 0;
    } else if (ink.channel == Channel::Still) {
        stored = std::max(stored, to_16_bits(value * dab.coverage));
    } else if (dab.coverage >= 0.5) {
        stored = to_16_bits(std::max(value, kLatest));
    }
}

void Painter::fill(Box box, Ink ink) const {
    shade(box, ink, [](Vec2) { return Dab{1, 0}; });
}

void Painter::stroke(std::span<const Vec2> points, Ink ink) const {
    const auto segments = static_cast<double>(points.size()) - 1;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const Vec2 from = points[i];
        const Vec2 run = points[i + 1] - from;
        const Box bounds{from + Vec2{std::min(run.x, 0.0), std::min(run.y, 0.0)},
                         {std::abs(run.x), std::abs(run.y)}};
        shade(bounds.inset(-unit() - 1), ink, [&](Vec2 at) {
            const double along = std::clamp(dot(at - from, run) / (dot(run, run) + 1e-9), 0.0, 1.0);
            return Dab{coverage(length(at - from - run * along) - unit() / 2),
                       (static_cast<double>(i) + along) / segments};
        });
    }
}

void Painter::outline(Box box, double radius, Ink ink) const {
    shade(box.inset(-1), ink, [&](Vec2 at) {
        const double from_line = std::abs(outside_rounded(box, radius, at) + unit() / 2);
        const double covered = coverage(from_line - unit() / 2);
        return Dab{covered, covered > 0 ? turns_of(at - box.centre()) : 0};
    });
}

void Painter::ring(Vec2 centre, double radius, Ink ink) const {
    outline(Box{centre, {}}.inset(-radius), radius, ink);
}

Vec2 Painter::crisp(Vec2 point) const {
    const Vec2 half{unit() / 2, unit() / 2};
    return rounded(point - half) + half;
}

Painter Painter::clipped(Box box) const {
    return {image_, unit_, overlap(clip_, box)};
}

double turns_of(Vec2 direction) {
    return 0.5 - std::atan2(direction.x, direction.y) / kTau;
}

Vec2 direction_at(double turns) {
    return {std::sin(kTau * turns), -std::cos(kTau * turns)};
}

double outside_rounded(Box box, double radius, Vec2 point) {
    radius = std::min(radius, box.shorter_side() / 2);
    const Vec2 from_centre = point - box.centre();
    const double x = std::abs(from_centre.x) - box.size.x / 2 + radius;
    const double y = std::abs(from_centre.y) - box.size.y / 2 + radius;
    return length({std::max(x, 0.0), std::max(y, 0.0)}) + std::min(std::max(x, y), 0.0) - radius;
}

}  // namespace retrofx::effects::panel
