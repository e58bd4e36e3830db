#include <algorithm>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

#include "support/catch.h"
#include "text/layout.h"

namespace retrofx::test {
namespace {

using namespace text;

Font sans() {
    return {Typeface::from_family("DejaVu Sans"), 100};
}

/// The glyphs that have ink, from left to right on each line.
std::vector<PlacedGlyph> inked(Font& font, std::u32string_view text,
                               const LayoutRules& rules = {}) {
    std::vector<PlacedGlyph> all;
    for (const Line& line : lay_out(font, text, rules).lines) {
        for (const PlacedGlyph& each : line.glyphs) {
            const auto ink = each.glyph->coverage.bytes();
            if (std::ranges::count(ink, 0) < std::ssize(ink)) all.push_back(each);
        }
    }
    return all;
}

/// Whether the text shows as these characters' own glyphs, in this order.
bool shows(Font& font, std::u32string_view text, std::u32string_view expected,
           const LayoutRules& rules = {}) {
    return std::ranges::equal(inked(font, text, rules), expected, {}, &PlacedGlyph::glyph,
                              [&](char32_t each) { return &font.glyph(each); });
}

std::string big_endian(std::initializer_list<unsigned> words) {
    std::string bytes;
    for (const unsigned word : words)
        bytes += {static_cast<char>(word >> 8U), static_cast<char>(word)};
    return bytes;
}

/// DejaVu Sans with other tables in the places of some of its own. Each value is a tag and a table.
Typeface with_tables(const std::map<std::string, std::pair<std::string, std::string>>& tables) {
    std::string bytes = *Typeface::from_family("DejaVu Sans").files.at(0);
    for (const auto& [old_tag, table] : tables) {
        bytes.resize((bytes.size() + 3) / 4 * 4);
        const auto start = static_cast<unsigned>(bytes.size());
        const auto length = static_cast<unsigned>(table.second.size());
        bytes.replace(bytes.find(old_tag), 16,
                      table.first + big_endian({0, 0, start >> 16U, start, 0, length}));
        bytes += table.second;
    }
    return {.name = "patched", .files = {std::make_shared<const std::string>(bytes)}};
}

/// Entry 0 is red, and 1 is blue.
Typeface with_colr(const std::string& colr) {
    const std::string palette = big_endian({0, 2, 1, 2, 0, 14, 0, 0x0000, 0xffff, 0xff00, 0x00ff});
    return with_tables({{"FFTM", {"COLR", colr}}, {"MATH", {"CPAL", palette}}});
}

// DejaVu's glyph numbers.
constexpr unsigned kGlyphH = 43;
constexpr unsigned kGlyphHyphen = 16;

/// At shares of the way across and down the ink.
Rgba8 color_at(const Glyph& glyph, double across, double down) {
    Offset low{9999, 9999};
    Offset high;
    for (int y = 0; y < glyph.color.size().height; ++y) {
        for (int x = 0; x < glyph.color.size().width; ++x) {
            if (glyph.coverage.row(y)[x] < 255) continue;
            low = {std::min(low.x, x), std::min(low.y, y)};
            high = {std::max(high.x, x), std::max(high.y, y)};
        }
    }
    REQUIRE(high.x > low.x);
    return glyph.color.row<Rgba8>(
        low.y + static_cast<int>(
                    down * (high.y - low.y)))[low.x + static_cast<int>(across * (high.x - low.x))];
}

}  // namespace

TEST_CASE("right-to-left text is reversed, round its numbers and Latin words") {
    for (const char* family : {"DejaVu Sans", "Spleen"}) {
        CAPTURE(family);
        Font font(Typeface::from_family(family), 32);
        CHECK(shows(font, U"\u05d0\u05d1 12 ab!", U"!ab12\u05d1\u05d0"));
        CHECK(shows(font, U"a \u05d0\u05d1 b!", U"a\u05d1\u05d0b!"));
        CHECK(shows(font, U"\u05d0(\u05d1]", U"[\u05d1)\u05d0"));
        CHECK(shows(font, U"\u200fa!\nb!", U"!ab!"));
        // The first word in reading order stays on the first line.
        CHECK(shows(font, U"\u05d0\u05d1 \u05d2\u05d3", U"\u05d1\u05d0\u05d3\u05d2",
                    {.wrap_px = 50}));
    }
}

TEST_CASE("Arabic letters take their joined forms, and spacing leaves them joined") {
    Font font = sans();
    const std::u32string word = U"\u0628\u064a\u062a";
    CHECK(shows(font, word, U"\ufe96\ufef4\ufe91"));
    CHECK(shows(font, U"\u0644\u0627", U"\ufefb"));
    CHECK(shows(font, U"\u0628\u200c\u0628", U"\u0628\u0628"));
    CHECK(lay_out(font, word, {.letter_spacing_px = 9}).size == lay_out(font, word).size);
}

TEST_CASE("Devanagari puts a short i before its consonant, and forms conjuncts") {
    Font font(Typeface::from_family("Lohit Devanagari"), 100);
    const std::vector<PlacedGlyph> ki = inked(font, U"\u0915\u093f");
    REQUIRE(ki.size() == 2);
    CHECK(ki[1].glyph == &font.glyph(0x915));
    CHECK(inked(font, U"\u0915\u094d\u0937").size() == 1);
}

TEST_CASE("a font with no kern table is kerned by GPOS") {
    Font font(with_tables({{"kern", {"keep", "none"}}}), 100);
    const auto kerning = [&](std::u32string_view pair) {
        return lay_out(font, pair).size.x - font.glyph(pair[0]).advance_px -
               font.glyph(pair[1]).advance_px;
    };
    // From the font's own tables: a line is 2384 units, and the pair is -131.
    CHECK(kerning(U"AV") == Approx(100.0 * -131 / 2384).margin(0.05));
    CHECK(kerning(U"HH") == Approx(0).margin(1e-9));
}

TEST_CASE("a mark with no composed form sits over its letter") {
    Font font = sans();
    const std::vector<PlacedGlyph> glyphs = inked(font, U"Q\u0307");
    REQUIRE(glyphs.size() == 2);
    const auto middle = [](const PlacedGlyph& each) {
        return each.pen.x + each.glyph->bearing.x + each.glyph->coverage.size().width / 2;
    };
    const Glyph& dot = *glyphs[1].glyph;
    CHECK(std::abs(middle(glyphs[0]) - middle(glyphs[1])) <= 3);
    CHECK(glyphs[1].pen.y + dot.bearing.y + dot.coverage.size().height <
          glyphs[0].pen.y + glyphs[0].glyph->bearing.y);
    CHECK(lay_out(font, U"Q\u0307").size == lay_out(font, U"Q").size);
}

TEST_CASE("invisible characters draw nothing and take no space") {
    for (const char* family : {"DejaVu Sans", "Spleen"}) {
        Font font(Typeface::from_family(family), 32);
        for (const char32_t each :
             std::u32string_view(U"\u00ad\u200b\u200c\u200d\u200e\u202a\u202c\u2060\u2066\u2069"
                                 U"\ufe0e\ufeff\u034f\x01")) {
            CAPTURE(family, name_of(each));
            const std::u32string text{each, 'n', each, 'o', each};
            CHECK(shows(font, text, U"no"));
            CHECK(lay_out(font, text, {.letter_spacing_px = 3}).size ==
                  lay_out(font, U"no", {.letter_spacing_px = 3}).size);
        }
        CHECK(font.missing().empty());
    }
}

TEST_CASE(
    "lines break at soft hyphens, which then show, at zero-width spaces and between ideographs") {
    Font font(Typeface::spleen(), 16);
    CHECK(shows(font, U"ab\u00adcd\u00adef", U"abcd-ef", {.wrap_px = 5 * 8}));
    CHECK(shows(font, U"ab\u00adcd\u00adef", U"ab-cdef", {.wrap_px = 4 * 8}));
    const Layout zero_width = lay_out(font, U"ab\u200bcd", {.wrap_px = 3 * 8});
    CHECK(zero_width.carets.at(3) == Offset{0, 16 + font.metrics().ascent_px});
    CHECK_FALSE(zero_width.splits_a_word);

    // A full stop does not start a line.
    const Layout japanese =
        lay_out(font, U"日本語。", {.wrap_px = lay_out(font, U"日本語").size.x});
    CHECK(japanese.lines.at(1).begin == 2);
    CHECK_FALSE(japanese.splits_a_word);
}

TEST_CASE("the cursor moves leftwards through right-to-left text") {
    Font font = sans();
    const Layout layout = lay_out(font, U"\u05d0\u05d1");
    const int cell = font.metrics().cell_width_px;
    CHECK(layout.carets.at(0).x + cell == Approx(layout.size.x).margin(0.5));
    CHECK(layout.carets.at(1).x + cell == Approx(font.glyph(0x5d1).advance_px).margin(0.5));
    CHECK(layout.carets.at(2).x + cell == 0);
}

TEST_CASE("each emoji sequence is one colour glyph of the line's height") {
    for (const char* family : {"DejaVu Sans", "Spleen", "Noto Color Emoji"}) {
        Font font(Typeface::from_family(family), 32);
        for (const char32_t* emoji :
             {U"😀", U"❤\ufe0f", U"👍🏽", U"🇯🇵", U"1\ufe0f\u20e3", U"👨\u200d👩\u200d👧"}) {
            CAPTURE(family, name_of(emoji[0]));
            const std::vector<PlacedGlyph> glyphs = inked(font, emoji);
            REQUIRE(glyphs.size() == 1);
            CHECK(glyphs[0].glyph->color.size().height == Approx(32).margin(1));
        }
        const Rgba8 red = color_at(*inked(font, U"🟥").at(0).glyph, 0.5, 0.5);
        CHECK(red[0] > red[1] + red[2] + 60);
    }
    Font font = sans();
    CHECK_FALSE(lay_out(font, U"1 # © ❤ ☔\ufe0e").has_color());
}

TEST_CASE("the layers of a COLR glyph are drawn in their colours") {
    // "H" is a red "H" under a blue hyphen.
    Font font(
        with_colr(big_endian({0, 1, 0, 14, 0, 20, 2, kGlyphH, 0, 2, kGlyphH, 0, kGlyphHyphen, 1})),
        100);
    const Glyph& glyph = *inked(font, U"H").at(0).glyph;
    CHECK(color_at(glyph, 0.95, 0.1) == Rgba8{255, 0, 0, 255});
    CHECK(color_at(glyph, 0.3, 0.63) == Rgba8{0, 0, 255, 255});
}

TEST_CASE("a COLR version 1 gradient is drawn, and a graph with a cycle is refused") {
    const std::string header = big_endian({1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0}) +
                               big_endian({0, 1, kGlyphH, 0, 10});
    // "H" is 1493 units high, and is filled from red at its foot to blue at its top.
    const std::string clip = big_endian({0x0a00, 6, kGlyphH});
    const std::string linear = big_endian({0x0400, 16, 0, 0, 0, 1493, 100, 0});
    const std::string stops = '\0' + big_endian({2, 0, 0, 0x4000, 0x4000, 1, 0x4000});
    const std::string padding(64, '\0');
    Font font(with_colr(header + clip + linear + stops + padding), 100);
    for (const double down : {0.0, 0.25, 0.75, 1.0}) {
        const Rgba8 color = color_at(font.glyph('H'), 0.95, down);
        CHECK(color[0] == Approx(255 * down).margin(8));
        CHECK(color[2] == Approx(255 * (1 - down)).margin(8));
    }

    Font endless(with_colr(header + '\x0b' + big_endian({kGlyphH}) + padding), 100);
    CHECK_THROWS_WITH(endless.glyph('H'), has("damaged"));
}

}  // namespace retrofx::test
