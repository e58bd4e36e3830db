#include "text/font.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "io/pending_file.h"
#include "support/catch.h"
#include "support/scratch.h"
#include "text/layout.h"
#include "text/thicken.h"
#include "text/timecode.h"

namespace retrofx::test {
namespace {

using text::Font;
using text::Typeface;

/// The Linux console's form of Spleen, which FreeType has no part in reading.
struct ConsoleFont {
    explicit ConsoleFont(Size cell)
        : bytes(run("zcat /usr/share/consolefonts/spleen-" + to_string(cell) + ".psfu.gz").out),
          row_bytes((cell.width + 7) / 8),
          height(cell.height) {}

    bool is_lit(char character, int x, int y) const {
        const int header = bytes.at(0) == '\x36' ? 4 : 32;
        const auto byte = static_cast<unsigned char>(
            bytes.at(header + (character * height + y) * row_bytes + x / 8));
        return (byte & (0x80U >> (x % 8U))) != 0;
    }

    std::string bytes;
    int row_bytes;
    int height;
};

Image cell_of(Font& font, char32_t character) {
    const text::FontMetrics& metrics = font.metrics();
    Image cell =
        Image::cleared({metrics.cell_width_px, metrics.line_height_px}, PixelFormat::Gray8);
    stamp(cell, font.glyph(character), {0, metrics.ascent_px});
    return cell;
}

template <typename Function>
int count_differences(const Image& image, Function expected) {
    int count = 0;
    for (int y = 0; y < image.size().height; ++y) {
        for (int x = 0; x < image.size().width; ++x) count += image.row(y)[x] != expected(x, y);
    }
    return count;
}

bool has_greys(const Image& image) {
    return std::ranges::any_of(image.bytes(), [](int each) { return each > 0 && each < 255; });
}

/// The text as a grid of Spleen's 8x16 cells, with "|" between rows.
std::string as_grid(std::string_view words, double wrap_px) {
    Font font(Typeface::spleen(), 16);
    const text::Layout layout = lay_out(font, decode_utf8(words), {.wrap_px = wrap_px});
    REQUIRE(layout.carets.size() == words.size() + 1);
    std::vector<std::string> rows(static_cast<std::size_t>(layout.size.y / 16));
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i] <= ' ') continue;
        std::string& row = rows.at(layout.carets[i].y / 16);
        row.resize(layout.carets[i].x / 8, ' ');
        row += words[i];
    }
    std::string grid;
    for (const std::string& row : rows) grid += row + '|';
    return grid;
}

}  // namespace

TEST_CASE("Spleen has the console font's pixels, at each size and enlarged by whole factors") {
    struct Case {
        double height;
        Size cell;
        int dot;
    };
    for (const Case& each : std::vector<Case>{{3, {5, 8}, 1},
                                              {15, {6, 12}, 1},
                                              {16, {8, 16}, 1},
                                              {24, {12, 24}, 1},
                                              {32, {16, 32}, 1},
                                              {50, {12, 24}, 2},
                                              {80, {8, 16}, 5},
                                              {128, {32, 64}, 2}}) {
        CAPTURE(each.height);
        Font font(Typeface::spleen(), each.height);
        REQUIRE(font.is_bitmap());
        REQUIRE(font.metrics().line_height_px == each.cell.height * each.dot);
        REQUIRE(font.metrics().cell_width_px == each.cell.width * each.dot);
        const ConsoleFont console(each.cell);
        for (const char character : std::string_view("AFgj7?& ")) {
            CAPTURE(character);
            CHECK(count_differences(cell_of(font, character), [&](int x, int y) {
                      return console.is_lit(character, x / each.dot, y / each.dot) ? 255 : 0;
                  }) == 0);
        }
    }
}

TEST_CASE("one size of Spleen can be asked for by name") {
    CHECK(Font(Typeface::from_family("Spleen 8x16"), 70).metrics().dot_px == 4);
    CHECK(Font(Typeface::from_family("Spleen"), 70).metrics().dot_px == 1);
}

TEST_CASE("a family is found by name and style, and its outlines are smooth") {
    Font plain(Typeface::from_family("dejavu sans"), 100);
    Font bold(Typeface::from_family("DejaVu Sans:bold"), 100);
    CHECK_FALSE(plain.is_bitmap());
    CHECK(has_greys(plain.glyph('O').coverage));
    // From the font's own tables: a line is 2384 units, and "0" is 1303, or 1425 in bold.
    CHECK(plain.glyph('0').advance_px == Approx(100.0 * 1303 / 2384).margin(0.02));
    CHECK(bold.glyph('0').advance_px == Approx(100.0 * 1425 / 2384).margin(0.02));

    Font typewriter(Typeface::from_family("monospace"), 20);
    CHECK(typewriter.glyph('i').advance_px == typewriter.glyph('W').advance_px);
    CHECK_THROWS_WITH(Typeface::from_family("DejaVu Snas"), has(R"(did you mean "DejaVu Sans")"));
    CHECK_THROWS_WITH(Typeface::from_family("DejaVu Sans:blod"), has(R"("blod" is not a font)"));
    CHECK(Typeface::from_family("DejaVu Sans Bold").path ==
          Typeface::from_family("DejaVu Sans:Bold").path);
}

TEST_CASE("a glyph that Spleen lacks comes crisp from an installed font, or is noted as missing") {
    Font font(Typeface::spleen(), 80);
    const Image& zhe = font.glyph(U'Ж').coverage;
    CHECK(std::ranges::count(zhe.bytes(), 255) > 200);
    CHECK(count_differences(zhe, [&](int x, int y) { return zhe.row(y - y % 5)[x - x % 5]; }) == 0);
    CHECK_FALSE(has_greys(zhe));
    CHECK(font.glyph('\n').advance_px == 0);
    CHECK(font.missing().empty());

    CHECK(std::ranges::count(font.glyph(0x10fffd).coverage.bytes(), 255) > 0);
    CHECK(font.missing() == std::set<char32_t>{0x10fffd});
}

TEST_CASE_METHOD(Scratch, "a file that is no font is refused by name") {
    const std::string whole = *Typeface::from_family("DejaVu Sans").files.at(0);
    for (const std::string& bytes : {std::string(), std::string("hello"), whole.substr(0, 300)}) {
        write_file("broken.ttf", bytes);
        CHECK_THROWS_AS(Font(Typeface::from_file("broken.ttf"), 16), InputError);
        CHECK_THROWS_WITH(Font(Typeface::from_file("broken.ttf"), 16), has("broken.ttf"));
    }
}

TEST_CASE("UTF-8 is decoded, and each unsound byte is replaced") {
    CHECK((decode_utf8("aé─😀") == U"aé─😀"));
    CHECK((decode_utf8("\xc0\x80|\xed\xa0\x80|\xe2\x94") ==
           U"\ufffd\ufffd|\ufffd\ufffd\ufffd|\ufffd\ufffd"));
}

TEST_CASE("lines wrap at spaces, and inside a word only if it is too long") {
    CHECK(as_grid("one two three", 7 * 8) == "one two|three|");
    CHECK(as_grid("one two three", 7 * 8 - 1) == "one|two|three|");
    CHECK(as_grid("a abcdefg b", 4 * 8) == "a|abcd|efg|b|");
    CHECK(as_grid("  a\n\n\tb\n", 80) == "  a||    b||");
    CHECK(as_grid("ab", 1) == "a|b|");
    CHECK(as_grid("", 80) == "|");
}

TEST_CASE("a thickened glyph has the most coverage in reach of each pixel") {
    Font font(Typeface::from_family("DejaVu Sans"), 30);
    const Image& thin = font.glyph('R').coverage;
    const int radius = GENERATE(1, 2, 5);
    const bool is_round = GENERATE(false, true);
    const text::Glyph thick =
        thickened(font.glyph('R'), radius, is_round ? text::Corners::Round : text::Corners::Square);
    const Offset bearing = font.glyph('R').bearing;
    CHECK(thick.bearing == Offset{bearing.x - radius, bearing.y - radius});
    const auto max_in_reach = [&](int x, int y) {
        std::uint8_t max = 0;
        for (int i = 0; i < thin.size().area(); ++i) {
            const int dx = std::abs(i % thin.size().width + radius - x);
            const int dy = std::abs(i / thin.size().width + radius - y);
            const double away = is_round ? std::hypot(dx, dy) : std::max(dx, dy);
            if (away < radius + 0.5) max = std::max(max, thin.bytes()[i]);
        }
        return max;
    };
    CHECK(count_differences(thick.coverage, max_in_reach) == 0);
}

TEST_CASE("a timecode counts frames, and reads as a 12-hour clock") {
    const auto shown = [](std::string_view format, std::string_view start, FrameIndex frame,
                          Rational fps = {30, 1}) {
        return text::format_timecode(format,
                                     text::parse_time_of_day(start) + seconds_at(frame, fps), fps);
    };
    for (int frame = 10; frame < 30; ++frame) {
        CHECK(shown("%S:%f", "23:00:00", 30 + frame) == "01:" + std::to_string(frame));
    }
    CHECK(shown("%H:%M:%S:%f", "0", 42) == "00:00:01:12");
    CHECK(shown("%H:%M:%S:%f", "3599", 25, {25, 1}) == "01:00:00:00");
    CHECK(shown("%p %-I:%M:%S", "19:42:10", 0) == "PM 7:42:10");
    CHECK(shown("%I %p %H", "23:59:59", 30) == "12 AM 00");
    CHECK(shown("%I %p, 5%%", "12:00:00", 0) == "12 PM, 5%");
    for (const char* format : {"%Y", "100%", "%-"}) {
        CHECK_THROWS_AS(shown(format, "0", 0), InputError);
    }
    for (const char* start : {"19:42", "1:60:00", "-1", "noon", "1e9"}) {
        CHECK_THROWS_AS(text::parse_time_of_day(start), InputError);
    }
}

}  // namespace retrofx::test
