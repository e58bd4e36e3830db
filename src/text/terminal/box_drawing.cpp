#include "text/terminal/box_drawing.h"

#include <array>
#include <cmath>
#include <string_view>

#include "text/terminal/powerline.h"

namespace retrofx::text {
namespace {

constexpr int kDouble = 3;

/// The left, upper, right and lower arm of each character from U+2500: 1 is light, 2 heavy and
/// 3 double, which is also its width in light lines.
constexpr std::string_view kArms =
    "1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 0011 0021 0012 0022 "
    "1001 2001 1002 2002 0110 0120 0210 0220 1100 2100 1200 2200 0111 0121 0211 0112 "
    "0212 0221 0122 0222 1101 2101 1201 1102 1202 2201 2102 2202 1011 2011 1021 2021 "
    "1012 2012 1022 2022 1110 2110 1120 2120 1210 2210 1220 2220 1111 2111 1121 2121 "
    "1211 1112 1212 2211 1221 2112 1122 2221 2122 2212 1222 2222 1010 2020 0101 0202 "
    "3030 0303 0031 0013 0033 3001 1003 3003 0130 0310 0330 3100 1300 3300 0131 0313 "
    "0333 3101 1303 3303 3031 1013 3033 3130 1310 3330 3131 1313 3333 0011 1001 1100 "
    "0110 0000 0000 0000 1000 0100 0010 0001 2000 0200 0020 0002 1020 0102 2010 0201 ";

enum Side { Left, Up, Right, Down };

int arm_of(char32_t code, int side) {
    return kArms[(code - U'─') * 5 + side % 4] - '0';
}

struct Span {
    int begin = 0;
    int end = 0;
};

Span centred(int length, int thickness) {
    const int begin = (length - thickness) / 2;
    return {begin, begin + thickness};
}

/// The span from `from` / `parts` to `to` / `parts` of a length. It is never empty.
Span share(int length, int from, int to, int parts) {
    const int begin = std::min((length * from + parts / 2) / parts, length - 1);
    return {begin, std::max((length * to + parts / 2) / parts, begin + 1)};
}

void fill(Image& mask, Span across, Span down, std::uint8_t coverage = 255) {
    for (int y = std::max(down.begin, 0); y < std::min(down.end, mask.size().height); ++y) {
        for (int x = std::max(across.begin, 0); x < std::min(across.end, mask.size().width); ++x) {
            mask.row(y)[x] = coverage;
        }
    }
}

/// Fills an arm from the cell's edge to the far side of a crossing line `reach` wide, or to its
/// near side if `reach` is negative.
void fill_arm(Image& mask, int side, int weight, int reach, std::uint8_t coverage) {
    const Size cell = mask.size();
    const int light = line_thickness(cell);
    const bool is_horizontal = side == Left || side == Right;
    const int length = is_horizontal ? cell.width : cell.height;
    Span crossing = centred(length, std::abs(reach) * light);
    if (reach < 0) std::swap(crossing.begin, crossing.end);
    const Span along = side < Right ? Span{0, crossing.end} : Span{crossing.begin, length};
    const Span width = centred(is_horizontal ? cell.height : cell.width, weight * light);
    fill(mask, is_horizontal ? along : width, is_horizontal ? width : along, coverage);
}

/// A double line is a wide one with its middle cut out.
void draw_lines(Image& mask, char32_t code) {
    const auto arm = [&](int side) { return arm_of(code, side); };
    const auto reach = [&](int side) { return std::max({arm(side + 1), arm(side + 3), 1}); };
    for (const int side : {Left, Up, Right, Down}) {
        if (arm(side) == kDouble) fill_arm(mask, side, kDouble, reach(side), 255);
    }
    for (const int side : {Left, Up, Right, Down}) {
        if (arm(side) == kDouble) fill_arm(mask, side, 1, 1, 0);
    }
    for (const int side : {Left, Up, Right, Down}) {
        if (arm(side) == 0 || arm(side) == kDouble) continue;
        const bool ends_on_double =
            arm(side + 1) == kDouble && arm(side + 3) == kDouble && arm(side + 2) == 0;
        fill_arm(mask, side, arm(side), ends_on_double ? -1 : reach(side), 255);
    }
}

void cut_dashes(Image& mask, char32_t code, int dashes) {
    const Size cell = mask.size();
    const bool is_horizontal = arm_of(code, Left) > 0;
    for (int dash = 0; dash < dashes; ++dash) {
        const Span gap =
            share(is_horizontal ? cell.width : cell.height, 3 * dash + 2, 3 * dash + 3, 3 * dashes);
        fill(mask, is_horizontal ? gap : Span{0, cell.width},
             is_horizontal ? Span{0, cell.height} : gap, 0);
    }
}

/// Draws a light line where `distance` is 0. A one-pixel line is not antialiased, like bitmap
/// fonts.
void trace(Image& mask, const auto& distance) {
    const int light = line_thickness(mask.size());
    for (int y = 0; y < mask.size().height; ++y) {
        for (int x = 0; x < mask.size().width; ++x) {
            const double inside = light / 2.0 - std::abs(distance(Vec2{x + 0.5, y + 0.5}));
            const double coverage = light > 1 ? std::clamp(inside + 0.5, 0.0, 1.0) : inside >= 0;
            mask.row(y)[x] =
                std::max(mask.row(y)[x], static_cast<std::uint8_t>(std::lround(coverage * 255)));
        }
    }
}

void draw_round_corner(Image& mask, char32_t code) {
    const Size cell = mask.size();
    const int light = line_thickness(cell);
    const Vec2 corner{centred(cell.width, light).begin + light / 2.0,
                      centred(cell.height, light).begin + light / 2.0};
    const Vec2 towards{arm_of(code, Right) > 0 ? 1.0 : -1.0, arm_of(code, Down) > 0 ? 1.0 : -1.0};
    const double radius = std::max(0.0, std::min(corner.x, corner.y) - 0.5);
    trace(mask, [&](Vec2 point) {
        const Vec2 out = Vec2{radius, radius} - (point - corner) * towards;
        return length({std::max(out.x, 0.0), std::max(out.y, 0.0)}) +
               std::min(std::max(out.x, out.y), 0.0) - radius;
    });
}

void draw_diagonals(Image& mask, char32_t code) {
    const Vec2 cell = to_vec2(mask.size());
    const auto line = [&](Vec2 from, Vec2 to) {
        trace(mask, [&](Vec2 point) { return cross(point - from, to - from) / length(cell); });
    };
    if (code != U'╲') line({0, cell.y}, {cell.x, 0});
    if (code != U'╱') line({0, 0}, cell);
}

void draw_box(Image& mask, char32_t code) {
    if (code >= U'╭' && code <= U'╰') {
        draw_round_corner(mask, code);
    } else if (code >= U'╱' && code <= U'╳') {
        draw_diagonals(mask, code);
    } else {
        draw_lines(mask, code);
        if (code >= U'┄' && code <= U'┋') cut_dashes(mask, code, code <= U'┇' ? 3 : 4);
        if (code >= U'╌' && code <= U'╏') cut_dashes(mask, code, 2);
    }
}

void draw_block(Image& mask, char32_t code) {
    const auto eighths = [&](int left, int top, int right, int bottom, int coverage = 255) {
        fill(mask, share(mask.size().width, left, right, 8),
             share(mask.size().height, top, bottom, 8), static_cast<std::uint8_t>(coverage));
    };
    const auto after = [&](char32_t first) { return static_cast<int>(code - first); };

    if (code == U'▀') eighths(0, 0, 8, 4);
    if (code >= U'▁' && code <= U'█') eighths(0, 7 - after(U'▁'), 8, 8);
    if (code >= U'▉' && code <= U'▏') eighths(0, 0, 7 - after(U'▉'), 8);
    if (code == U'▐') eighths(4, 0, 8, 8);
    // Flat, because a pattern would break wherever a cell's side is odd.
    if (code >= U'░' && code <= U'▓') eighths(0, 0, 8, 8, 64 * (after(U'░') + 1));
    if (code == U'▔') eighths(0, 0, 8, 1);
    if (code == U'▕') eighths(7, 0, 8, 8);
    if (code < U'▖') return;

    // A bit for each quarter, in reading order.
    constexpr std::array kQuarters{4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
    for (int quarter = 0; quarter < 4; ++quarter) {
        const int left = quarter % 2 * 4;
        const int top = quarter / 2 * 4;
        if ((kQuarters[after(U'▖')] >> quarter & 1) != 0) eighths(left, top, left + 4, top + 4);
    }
}

void draw_braille(Image& mask, char32_t code) {
    // Dots 7 and 8 came later, and so lie below the other six.
    constexpr std::array<Offset, 8> kDots{
        {{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}}};
    const Size cell = mask.size();
    const int side = std::max(1, cell.width / 4);
    const auto dot = [&](int length, int index, int count) {
        const int begin = (length * (2 * index + 1) / count - side) / 2;
        return Span{begin, begin + side};
    };
    for (std::size_t bit = 0; bit < kDots.size(); ++bit) {
        if ((code >> bit & 1U) == 0) continue;
        fill(mask, dot(cell.width, kDots[bit].x, 2), dot(cell.height, kDots[bit].y, 4));
    }
}

/// Fills or outlines a shape. `inside` is its signed distance in pixels, positive inside.
void draw_shape(Image& mask, bool is_outline, const auto& inside) {
    if (is_outline) return trace(mask, inside);
    for (int y = 0; y < mask.size().height; ++y) {
        for (int x = 0; x < mask.size().width; ++x) {
            const double coverage = std::clamp(inside(Vec2{x + 0.5, y + 0.5}) + 0.5, 0.0, 1.0);
            mask.row(y)[x] = static_cast<std::uint8_t>(std::lround(coverage * 255));
        }
    }
}

/// Draws the triangular half of the cell that contains one corner.
void draw_half(Image& mask, bool is_right, bool is_low, bool is_outline) {
    const Vec2 cell = to_vec2(mask.size());
    draw_shape(mask, is_outline, [&](Vec2 point) {
        const Vec2 from_corner{is_right ? cell.x - point.x : point.x,
                               is_low ? cell.y - point.y : point.y};
        return (cell.x * cell.y - dot(from_corner, {cell.y, cell.x})) / length(cell);
    });
}

void draw_triangle(Image& mask, char32_t code) {
    draw_half(mask, code == U'◢' || code == U'◥', code <= U'◣', false);
}

/// Arrows, round caps and slants, in groups of four: facing right and left, filled and outlined.
void draw_powerline(Image& mask, char32_t code) {
    const unsigned group = code >> 2U & 3U;
    const bool is_mirrored = (code & 2U) != 0;
    const bool is_outline = (code & 1U) != 0;
    if (group >= 2) return draw_half(mask, is_mirrored, group == 2, is_outline);
    const Vec2 reach = to_vec2(mask.size()) * Vec2{1, 0.5};
    draw_shape(mask, is_outline, [&](Vec2 point) {
        const Vec2 at{(is_mirrored ? reach.x - point.x : point.x) / reach.x,
                      std::abs(point.y / reach.y - 1)};
        return group == 0 ? (1 - at.x - at.y) * reach.x * reach.y / length(reach)
                          : (1 - length(at)) * reach.x - (is_outline ? 0.5 : 0);
    });
}

/// Sextants count in binary over 2x3 blocks, skipping the two full columns, which are block
/// elements.
void draw_sextant(Image& mask, char32_t code) {
    unsigned bits = code - 0x1fb00 + 1;
    for (const unsigned whole_column : {0b010101U, 0b101010U}) bits += bits >= whole_column ? 1 : 0;
    for (int i = 0; i < 6; ++i) {
        if ((bits >> static_cast<unsigned>(i) & 1U) == 0) continue;
        fill(mask, share(mask.size().width, i % 2, i % 2 + 1, 2),
             share(mask.size().height, i / 2, i / 2 + 1, 3));
    }
}

struct Range {
    char32_t first;
    char32_t last;
    void (*draw)(Image&, char32_t);
};

const Range* range_of(char32_t code) {
    static constexpr std::array<Range, 8> kRanges{{{U'─', U'╿', draw_box},
                                                   {U'▀', U'▟', draw_block},
                                                   {U'◢', U'◥', draw_triangle},
                                                   {0x2800, 0x28ff, draw_braille},
                                                   {0xe0a0, 0xe0a3, draw_powerline_icon},
                                                   {0xe0b0, 0xe0bf, draw_powerline},
                                                   {0xe0c0, 0xe0d7, draw_powerline_ornament},
                                                   {0x1fb00, 0x1fb3b, draw_sextant}}};
    for (const Range& range : kRanges) {
        if (code >= range.first && code <= range.last) return &range;
    }
    return nullptr;
}

}  // namespace

bool is_box_character(char32_t code) {
    return range_of(code) != nullptr;
}

Image draw_box_character(char32_t code, Size cell) {
    Image mask = Image::cleared(cell, PixelFormat::Gray8);
    if (const Range* range = range_of(code)) range->draw(mask, code);
    return mask;
}

}  // namespace retrofx::text
