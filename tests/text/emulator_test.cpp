#include "text/terminal/emulator.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/hash.h"
#include "support/catch.h"
#include "text/screen_text.h"
#include "text/terminal/reorder.h"

namespace retrofx::test {
namespace {

using namespace text;

std::string rows_of(const Emulator& emulator) {
    return screen_text(emulator.screen());
}

/// "^" stands for ESC.
Emulator after(std::string output, Size size = {8, 4}) {
    std::ranges::replace(output, '^', '\x1b');
    Emulator emulator(size);
    emulator.write(output);
    return emulator;
}

Cell cell_after(const std::string& output, int column = 0) {
    return after(output).screen().at(column, 0);
}

}  // namespace

TEST_CASE("control sequences move and edit as ECMA-48 and asciinema have them") {
    for (const auto& [output, rows] : std::vector<std::pair<std::string, std::string>>{
             {"a\r\nb: ^[s1%^[u99%", "a|b: 99%"},
             {"ab^7^[3;3Hc^8d", "abd||  c"},
             {"ab^[sc^[?u^[>1u^[<u^[?25s^[>4;2md", "abcd"},
             {"ab^[?1049h^[Hgone^[?1049lc", "abc"},
             {"ab^[?47hgone^[?47l", "ab"},
             {"ab^[?1049hc", "  c"},
             {"12345678^[Kx", "12345678|x"},
             {"12345678\bx", "123456x8"},
             {"12345678\r\nx", "12345678|x"},
             {"^[?7l1234567890", "12345670"},
             {"abcdef^[3G^[2P", "abef"},
             {"abcdefg^[3G^[2@", "ab  cdef"},
             {"abcdef^[3G^[2X", "ab  ef"},
             {"abcdef^[3G^[1K", "   def"},
             {"abc^[G^[4hx^[4ly", "xybc"},
             {"a\r\nb\r\ncd\r\ne^[3;1H^[1J", "|| d|e"},
             {"a\r\nbc\r\nd^[2;2H^[J^[3J", "a|b"},
             {"a\r\nb\r\nc\r\nd^[2;3r^[3H\nx", "a|c|x|d"},
             {"a\r\nb\r\nc\r\nd^[2;3r^[2H^Mx", "a|x|b|d"},
             {"a\r\nb\r\nc^[2H^[L", "a||b|c"},
             {"a\r\nb\r\nc^[H^[2M", "c"},
             {"a\r\nb^[S^[2T", "||b"},
             {"^[2;3r^[?6h^[9;2Hx^[!p^[Hy", "y|| x"},
             {"^[3g^[4G^H\ra\tb\tc^[Zd", "a  d   c"},
             {"^[3bx^[2b", "xxx"},
             {"^[20ha\nb^Ec", "a|b|c"},
             {"a\u009b2Cb\u0085c", "a  b|c"},
             {"a^[1;\x18z^[2\rC\x7fy", "azy"},
             {"gone^[?25l^cnew", "new"},
             {"1234567鍵", "1234567|-"},
             {"鍵鍵^[2Gx", " x-"}}) {
        CAPTURE(output);
        CHECK(rows_of(after(output)) == rows);
    }
}

TEST_CASE("a saved cursor keeps its colours, and an erased cell takes the background") {
    CHECK(cell_after("^[31m^[s^[m^[ux").ink == Ink{Ink::Kind::Indexed, {1}});
    CHECK(cell_after("^[4;104m^[K") == Cell{.paper = {Ink::Kind::Indexed, {12}}});
    CHECK(cell_after("^(0q").code == U'─');
    CHECK(cell_after("^)0\x0ex\x0fx").code == U'│');
    CHECK(cell_after("^)0\x0ex\x0fx", 1).code == U'x');
}

TEST_CASE("styles are set and reset one by one, and colours are read in each form") {
    CHECK(cell_after("^[1;3;4;5;7;8;9mx") == Cell{.code = U'x',
                                                  .bold = true,
                                                  .italic = true,
                                                  .underline = true,
                                                  .strike = true,
                                                  .blink = true,
                                                  .reverse = true,
                                                  .conceal = true});
    CHECK(cell_after("^[1;3;4;5;7;8;9;31;41m^[22;23;24;25;27;28;29;39;49mx") == Cell{.code = U'x'});
    CHECK(cell_after("^[1;2mx") == Cell{.code = U'x', .dim = true});
    CHECK(cell_after("^[1;4:3;21;4:0;58;5;9;58;2;1;3;4mx") == Cell{.code = U'x'});
    for (const std::string form : {"38;2;1;2;3", "38:2:1:2:3", "38:2::1:2:3", "38:2:0:1:2:3"}) {
        CAPTURE(form);
        CHECK(cell_after("^[" + form + ";48:5:200;9mx") ==
              Cell{.code = U'x',
                   .ink = {Ink::Kind::Rgb, {1, 2, 3}},
                   .paper = {Ink::Kind::Indexed, {200}},
                   .strike = true});
    }
}

TEST_CASE("accents and emoji sequences share a cell") {
    CHECK(cell_after("e\u0301") == Cell{.code = U'é'});
    CHECK(cell_after("q\u0307") == Cell{.code = U'q', .marks = U"\u0307"});
    for (const std::string emoji : {"🚀", "⚠\ufe0f", "👍🏽", "🇯🇵", "👩\u200d💻"}) {
        CAPTURE(emoji);
        CHECK(cell_after(emoji).width == 2);
        CHECK(cell_after(emoji + "x", 2).code == U'x');
    }
}

TEST_CASE("titles, links and queries draw nothing, however they end or are split") {
    Emulator emulator({8, 1});
    for (const char* part :
         {"a\x1b]0;tit", "le\ab\x1b]8;;link\x1b\\c\x1bP$q q\x1b\\\x1b[", "1Cd"}) {
        emulator.write(part);
    }
    CHECK(rows_of(emulator) == "abc d");
}

TEST_CASE("resizing wraps lines again, and brings back rows that scrolled off") {
    Emulator emulator = after("one\r\n0123456789", {8, 3});
    emulator.resize({12, 3});
    CHECK(rows_of(emulator) == "one|0123456789");
    CHECK(emulator.cursor() == Offset{10, 1});
    emulator.resize({4, 2});
    CHECK(rows_of(emulator) == "4567|89");
    CHECK(emulator.cursor() == Offset{2, 1});
    emulator.write("\x1b[?1049h");
    emulator.resize({4, 5});
    emulator.write("\x1b[?1049lx");
    CHECK(rows_of(emulator) == "one|0123|4567|89x");
}

TEST_CASE("a smaller screen brings the cursor, its saved place and the margins inside") {
    Emulator emulator = after("^[7;9r^[9;15H^7", {20, 10});
    emulator.resize({4, 2});
    CHECK(emulator.cursor() == Offset{3, 1});
    emulator.write("\x1b[H\x1b\x38x\r\nab");
    CHECK(rows_of(emulator) == "   x|ab");
}

TEST_CASE("no mix of output and resizing leaves the cursor outside, or half of a wide character") {
    const std::vector<std::string> pieces{
        "a",         "鍵",       "❤",        "\ufe0f",   "\r",          "\n",          "\b",
        "\t",        "\x1b\x37", "\x1b\x38", "\x1bM",    "\x1b[?1049h", "\x1b[?1049l", "\x1b[?47h",
        "\x1b[?47l", "\x1b[?6h", "\x1b[?7l", "\x1b[?7h", "\x1b[4h",     "\x1b[2;3r"};
    const std::string finals = "@ABCDGHJKLMPSTXZbd";
    Emulator emulator({6, 4});
    for (int step = 0; step < 20'000; ++step) {
        const auto pick = [&](int which, std::size_t count) {
            return hash(1, step, which) % count;
        };
        emulator.write(pieces[pick(0, pieces.size())] + pieces[pick(1, 4)]);
        if (step % 3 == 0)
            emulator.write("\x1b[" + std::to_string(pick(2, 5)) + finals[pick(3, finals.size())]);
        if (step % 17 == 0)
            emulator.resize({2 + static_cast<int>(pick(4, 7)), 1 + static_cast<int>(pick(5, 5))});
        if (step % 200 == 0)
            emulator.write(
                "\x1b"
                "c");

        const Screen screen = emulator.screen();
        const Offset cursor = emulator.cursor();
        bool is_valid = cursor.x >= 0 && cursor.y >= 0 && cursor.y < screen.size.height;
        for (int y = 0; y < screen.size.height; ++y) {
            for (int x = 0; x <= screen.size.width; ++x) {
                const bool follows_wide = x > 0 && screen.at(x - 1, y).width == 2;
                is_valid = is_valid &&
                           follows_wide == (x < screen.size.width && screen.at(x, y).width == 0);
            }
        }
        CAPTURE(step);
        REQUIRE(is_valid);
    }
}

TEST_CASE("a row's right-to-left words are turned round within their column of a table") {
    const auto shown = [](const std::string& output) {
        Screen screen = after(output, {8, 1}).screen();
        reorder_bidi(screen);
        std::u32string codes;
        for (const Cell& cell : screen.cells) codes += cell.code;
        return codes;
    };
    CHECK((shown("> \u05d0\u05d1 \u05d2") == U"> \u05d2 \u05d1\u05d0  "));
    CHECK((shown("\u05d0\u05d1│\u05d2  \u05d3") == U"\u05d1\u05d0│\u05d2  \u05d3 "));
    CHECK((shown("\u0628\u064a\u062a") == U"\ufe96\ufef4\ufe91     "));
}

}  // namespace retrofx::test
