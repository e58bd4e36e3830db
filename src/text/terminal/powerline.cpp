#include "text/terminal/powerline.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>

#include "base/hash.h"

namespace retrofx::text {
namespace {

/// The symbols are designed in a cell of this size.
constexpr Vec2 kDesignCell{8, 16};

void fill_where(Image& mask, const auto& is_inside) {
    constexpr int kSamples = 4;
    const Size size = mask.size();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            int count = 0;
            for (int i = 0; i < kSamples * kSamples; ++i) {
                const int row = i / kSamples;
                const Vec2 at{(x + (i % kSamples + 0.5) / kSamples) / size.width,
                              (y + (row + 0.5) / kSamples) / size.height};
                count += is_inside(at * kDesignCell) ? 1 : 0;
            }
            mask.row(y)[x] = static_cast<std::uint8_t>(255 * count / (kSamples * kSamples));
        }
    }
}

bool is_on_path(Vec2 at, std::initializer_list<Vec2> path) {
    const auto is_near = [&](Vec2 from, Vec2 to) {
        const double along =
            std::clamp(dot(at - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
        return length(at - from - (to - from) * along) < 0.55;
    };
    return std::ranges::adjacent_find(path, is_near) != path.end();
}

bool is_in_icon(Vec2 at, char32_t code) {
    if (code == 0xe0a0) {  // A branch.
        return is_on_path(at, {{1.5, 1}, {1.5, 15}}) ||
               is_on_path(at, {{1.5, 12}, {5.5, 8}, {5.5, 4}}) ||
               (at.y < 5 && std::abs(at.x - 5.5) < 0.75 * (at.y - 2));
    }
    if (code == 0xe0a2) {  // A padlock.
        const bool is_body = std::abs(at.x - 4) < 3 && std::abs(at.y - 10) < 3;
        const bool is_keyhole = std::abs(at.x - 4) < 0.7 && std::abs(at.y - 10) < 1.3;
        return (is_body && !is_keyhole) ||
               is_on_path(at, {{2.5, 7}, {2.5, 4.3}, {3.3, 3.5}, {4.7, 3.5}, {5.5, 4.3}, {5.5, 7}});
    }
    // LN for the line number, and CN for the column's.
    return is_on_path(at, {{3.5, 14.5}, {3.5, 8.5}, {6.5, 14.5}, {6.5, 8.5}}) ||
           is_on_path(at, {{1.5, 1.5}, {1.5, 6.5}, {4.5, 6.5}}) ||
           (code == 0xe0a3 && is_on_path(at, {{1.5, 1.5}, {4.5, 1.5}}));
}

/// Squares that thin out to the right.
bool is_in_squares(Vec2 at, double side) {
    const int column = static_cast<int>(at.x / side);
    return unit_hash(Seed{7}, column, static_cast<int>(at.y / side)) >=
           column * side / kDesignCell.x;
}

/// Positive inside the hexagons of a honeycomb.
double inside_honeycomb(Vec2 at) {
    const auto inside = [&](double x, double y) {
        const Vec2 from{std::abs(at.x - x), std::abs(std::remainder(at.y - y, 16.0 / 3))};
        return 2.3 - std::max(from.y, 0.866 * from.x + 0.5 * from.y);
    };
    return std::max(inside(0.5, 8), inside(5.2, 16.0 / 3));
}

bool is_in_ornament(Vec2 at, char32_t code) {
    constexpr std::u32string_view kMirrored = U"\ue0c2\ue0c3\ue0c5\ue0c7\ue0ca\ue0d4\ue0d7";
    if (kMirrored.find(code) != std::u32string_view::npos) at.x = kDesignCell.x - at.x;
    const double from_middle = std::abs(at.y - 8);
    const auto has_stud = [](double along) { return std::abs(std::remainder(along - 4, 8)) < 2; };
    if (code <= 0xe0c3) {  // Flames, filled and outlined.
        const double tongue = 1 - std::abs(std::sin(std::numbers::pi * (at.y + 0.12 * at.x) / 4));
        const double inside = 1.5 + (6.5 - 0.45 * from_middle) * tongue - at.x;
        return code % 2 == 0 ? inside > 0 : std::abs(inside) < 0.9;
    }
    if (code <= 0xe0c7) return is_in_squares(at, code <= 0xe0c5 ? 1 : 2);
    if (code <= 0xe0cb)
        return at.x < 1 + (7 - 0.6 * from_middle) * std::abs(std::sin(1.4 * at.y));  // A waveform.
    if (code == 0xe0cc) return inside_honeycomb(at) > 0;
    if (code == 0xe0cd) return std::abs(inside_honeycomb(at)) < 0.5;
    if (code == 0xe0cf)
        return at.y > 5 || (at.y > 3 && has_stud(at.x));  // Toy bricks, from the side and the top.
    if (code == 0xe0d0)
        return std::abs(length({at.x - 4, std::remainder(at.y - 4, 8)}) - 2.2) > 0.5;
    if (code <= 0xe0d1) return at.x < 5.5 || has_stud(at.y);
    if (code <= 0xe0d5) return from_middle > 1 && at.x < from_middle;  // Trapezoids.
    return at.x < from_middle;
}

}  // namespace

void draw_powerline_icon(Image& mask, char32_t code) {
    fill_where(mask, [&](Vec2 at) { return is_in_icon(at, code); });
}

void draw_powerline_ornament(Image& mask, char32_t code) {
    fill_where(mask, [&](Vec2 at) { return is_in_ornament(at, code); });
}

}  // namespace retrofx::text
