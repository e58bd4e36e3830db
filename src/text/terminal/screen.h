#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.h"

namespace retrofx::text {

/// A terminal colour, which the theme resolves to RGB.
struct Ink {
    enum class Kind : std::uint8_t { Foreground, Background, Indexed, Rgb };

    Kind kind = Kind::Foreground;
    std::array<std::uint8_t, 3> value{};  ///< RGB, or the palette index in value[0].

    bool operator==(const Ink&) const = default;
};

struct Cell {
    char32_t code = U' ';
    std::u32string marks;  ///< Accents, or the rest of an emoji sequence.
    int width = 1;         ///< 2 for a wide character, and 0 for its second cell.
    Ink ink;
    Ink paper{Ink::Kind::Background};
    bool bold = false;
    bool dim = false;
    bool italic = false;
    bool underline = false;
    bool strike = false;
    bool blink = false;
    bool reverse = false;
    bool conceal = false;

    /// An empty cell in this one's colours.
    Cell blanked() const { return {.ink = ink, .paper = paper, .reverse = reverse}; }

    bool operator==(const Cell&) const = default;
};

/// What a terminal shows at one moment.
struct Screen {
    explicit Screen(Size columns_and_rows = {}) : size(columns_and_rows), cells(size.area()) {}

    Cell& at(int column, int row) { return cells[row * size.width + column]; }
    const Cell& at(int column, int row) const { return cells[row * size.width + column]; }

    bool operator==(const Screen&) const = default;

    Size size;
    std::vector<Cell> cells;
    std::optional<Offset> cursor;  ///< Empty while it is hidden.
};

/// The bounds on columns and rows. A wide character needs two columns.
constexpr Size kSmallestScreen{2, 1};
constexpr Size kLargestScreen{500, 200};

}  // namespace retrofx::text
