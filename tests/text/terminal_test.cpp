#include "io/pending_file.h"
#include "json/parse.h"
#include "param/reader.h"
#include "support/catch.h"
#include "support/scratch.h"
#include "text/screen_text.h"
#include "text/terminal/box_drawing.h"
#include "text/terminal/cast.h"
#include "text/terminal/screen_rasterizer.h"
#include "text/terminal/script.h"

namespace retrofx::test {
namespace {

using namespace text;

param::Setting read(const param::Table& table, const std::string& written) {
    param::Scope no_vars;
    return param::Reader().read_object(table, "it", json::parse(written, {"a.json"}), no_vars);
}

Dialogue dialogue(const std::string& written) {
    return Dialogue(read(Dialogue::params(), written));
}

Recording script(const std::string& steps, Size size = {12, 4}, Seed seed = 0) {
    Dialogue answers =
        dialogue(R"({"entries": [{"all": ["key"], "reply": "YES"}], "fallback": "NO"})");
    return record_script(read(script_params(), R"({"script": [)" + steps + "]}"), size, answers,
                         seed);
}

std::string shown(const Recording& recording, double seconds = 1e6) {
    Player player(recording);
    return screen_text(player.screen_at(seconds));
}

std::vector<double> times_of(const Recording& recording) {
    std::vector<double> times;
    const EventStream stream = recording.open();
    while (const auto event = stream()) times.push_back(event->seconds);
    return times;
}

Recording cast(const std::string& lines, std::optional<double> idle_time_limit = {}) {
    write_file("a.cast", lines);
    return open_cast("a.cast", idle_time_limit);
}

const std::string kHeader = "{\"version\": 2, \"width\": 8, \"height\": 3}\n";

/// Rows of "#" and ".", with "|" after each.
std::string drawn(char32_t code, Size cell) {
    const Image mask = draw_box_character(code, cell);
    std::string all;
    for (int y = 0; y < cell.height; ++y) {
        for (int x = 0; x < cell.width; ++x) all += mask.row(y)[x] > 127 ? '#' : '.';
        all += '|';
    }
    return all;
}

}  // namespace

TEST_CASE("the entry with most keywords answers, and the earlier on a tie") {
    Dialogue talk = dialogue(R"({"fallback": "?", "entries": [
        {"any": ["key", "door"], "reply": "first"}, {"any": ["key"], "reply": "second"},
        {"all": ["where", "key"], "none": ["spare"], "reply": "deck"}]})");
    CHECK(talk.answer("KEY!") == "first");
    CHECK(talk.answer("the key: where?") == "deck");
    CHECK(talk.answer("where is the spare key") == "first");
    CHECK(talk.answer("where is the monkey") == "?");
    CHECK(talk.answer("where is the monkey") == "?");
    CHECK(talk.unanswered() == std::vector<std::string>{"where is the monkey"});
}

TEST_CASE("flags open entries, and lists of replies go round") {
    Dialogue talk = dialogue(R"({"fallback": ["a", "b"], "entries": [
        {"any": ["who"], "needs": ["met"], "reply": ["1", "2"]},
        {"any": ["hello"], "sets": ["met"], "reply": "hi"}]})");
    std::string replies;
    for (const char* line : {"who", "who", "hello", "who", "who", "who"})
        replies += talk.answer(line);
    CHECK(replies == "abhi121");
}

TEST_CASE("keywords match through synonyms and ignored words, in any script's case") {
    Dialogue talk = dialogue(R"({"ignore": ["the"], "synonyms": {"key": ["swipe card"]},
        "fallback": "no", "entries": [{"reply": "yes",
        "any": ["take key", "straße", "café", "ключ", "οδός", "鍵"]}]})");
    for (const char* line :
         {"Take the swipe-card", "STRASSE", "«CAFE\u0301»", "Где КЛЮЧ?", "ΟΔΌΣ", "鍵はどこ？"}) {
        CAPTURE(line);
        CHECK(talk.answer(line) == "yes");
    }
    for (const char* line : {"key take", "take card", "caf", "ключи", ""}) {
        CAPTURE(line);
        CHECK(talk.answer(line) == "no");
    }
}

TEST_CASE("an apostrophe may be left out, and still separates a word from its suffix") {
    Dialogue talk = dialogue(R"({"fallback": "no", "entries": [
        {"any": ["dont", "what's up", "where", "b a"], "reply": "yes"}]})");
    for (const char* line : {"I don't", "DON’T", "whats up", "What's up?", "Where's it?"}) {
        CAPTURE(line);
        CHECK(talk.answer(line) == "yes");
    }
    CHECK(talk.answer("a b") == "no");
}

TEST_CASE("a keyword that could never match is refused where it stands") {
    CHECK_THROWS_WITH(dialogue(R"({"entries": [{"all": ["?"], "reply": ""}]})"),
                      has("a.json:1:23:"));
    CHECK_THROWS_WITH(dialogue(R"({"ignore": ["a"], "entries": [{"any": ["A"], "reply": ""}]})"),
                      has("can never match"));
    CHECK_THROWS_WITH(dialogue(R"({"synonyms": {"a": ["c"], "b": ["c"]}})"), has("already"));
    CHECK_THROWS_WITH(dialogue(R"({"entries": [{"needs": ["tolds"], "reply": ""},
                                               {"sets": ["told"], "reply": ""}]})"),
                      has(R"(a.json:1:25: no entry sets the flag "tolds"; did you mean "told")"));
}

TEST_CASE("printed text wraps between words, and scrolls") {
    CHECK(shown(script(R"({"print": "one two \u001b[1mth\u001b[mree four"})")) ==
          "one two|three four");
    CHECK(shown(script(R"({"print": "exactly fits next"})")) == "exactly fits|next");
    CHECK(shown(script(R"({"print": "exactly fits\nnext"})")) == "exactly fits|next");
    CHECK(shown(script(R"({"print": "a longerthanaline"})")) == "a longerthan|aline");
    CHECK(shown(script(R"({"print": "\u001b[2;9Ha word"})")) == "|        a|word");
    CHECK(shown(script(R"({"print": "1\n2\n3\n4\n5"})")) == "2|3|4|5");
    CHECK(shown(script(R"({"print": "gone"}, {"clear": true}, {"print": "new"})")) == "new");
}

TEST_CASE("the machine prints at an even pace, and escapes take no time") {
    const Recording recording =
        script(R"({"wait": 1}, {"print": "a\u001b[31mbcd", "speed": 2}, {"wait": 3})");
    CHECK(shown(recording, 1.49).empty());
    CHECK(shown(recording, 2) == "ab");
    CHECK(recording.last_change == 3);
    CHECK(recording.seconds == 6);
}

TEST_CASE("a question is the whole line, as backspaces have left it") {
    CHECK(shown(script(R"({"input": "kez"}, {"backspace": 1}, {"ask": "y"})")) == "> key|YES|>");
    CHECK(shown(script(R"({"input": "key"}, {"backspace": 99}, {"ask": "é"})")) == "> -|NO|>");
    CHECK(shown(script(R"({"input": "open the hatch"}, {"backspace": 7}, {"input": "x"})")) ==
          "> open thx");
    CHECK(shown(script(R"({"print": "hi"}, {"wait": 1}, {"input": "a"})"), 0.5) == "hi|>");
}

TEST_CASE("the seed sets an uneven rhythm, and leaves the length alone") {
    const auto typed = [](Seed seed) {
        return times_of(script(R"({"input": "open the pod door", "speed": 10})", {40, 2}, seed));
    };
    const std::vector<double> times = typed(1);
    CHECK(times == typed(1));
    CHECK(times != typed(2));
    CHECK(times.back() == Approx(1.7));
    CHECK(typed(2).back() == times.back());

    std::set<double> gaps;
    for (std::size_t i = 2; i < times.size(); ++i) gaps.insert(times[i] - times[i - 1]);
    CHECK(*gaps.begin() > 0);
    CHECK(*gaps.rbegin() > 2 * *gaps.begin());
}

TEST_CASE("objectives stay on screen through scrolling and clearing") {
    const std::string start = R"({"objective": "Run"}, {"objective": "Find the key"}, )";
    CHECK(shown(script(start + R"({"print": "1\n2\n3"})", {12, 6})) ==
          "[ ] Run|[ ] Find the|    key|------------|2|3");
    CHECK(shown(script(start + R"({"complete": "Run"}, {"clear": true})", {16, 6})) ==
          "[x] Run|[ ] Find the key|----------------");
    CHECK(shown(script(start + R"({"complete": "Run"}, {"objective": "Go"})", {16, 4})) ==
          "[ ] Find the key|[ ] Go|----------------");
}

TEST_CASE("a step that makes no sense is refused") {
    CHECK_THROWS_WITH(script(R"({"print": "a", "wait": 1})"), has("exactly one of"));
    CHECK_THROWS_WITH(script(R"({"wait": 1, "speed": 1})"), has("has no speed"));
    CHECK_THROWS_WITH(script(R"({"objective": "Escape"}, {"complete": "Escap"})"),
                      has(R"(did you mean "Escape")"));
}

TEST_CASE_METHOD(Scratch, "casts of each version play alike, however they were saved") {
    const std::string v2 = kHeader + R"([1, "o", "a\r\n"]
        [1.5, "i", "hidden"]
        [3, "o", "b"])";
    const std::string v3 =
        "\xef\xbb\xbf{\"version\": 3, \"term\": {\"cols\": 8, \"rows\": 3}}\r\n\r\n# note\r\n"
        "[1, \"o\", \"a\\r\\n\"]\r\n[0.5, \"m\", \"\"]\r\n[1.5, \"o\", \"b\"]\r\n[0, \"x\", "
        "\"0\"]\r\n";
    const std::string v1 =
        R"("version": 1, "width": 8, "height": 3, "stdout": [[1, "a\r\n"], [2, "b"]]})";
    for (const std::string& lines :
         {"{" + v1, "{\n" + v1, "\xef\xbb\xbf{\r\n" + v1 + "\r\n", v2, v3}) {
        const Recording recording = cast(lines);
        CHECK(recording.size == Size{8, 3});
        CHECK(times_of(recording) == std::vector<double>{1, 3});
        CHECK(shown(recording, 2.9) == "a");
        CHECK(shown(recording, 3) == "a|b");
    }
}

TEST_CASE_METHOD(Scratch, "a cast that was recorded with no terminal is 80x24") {
    CHECK(cast(R"({"version": 2, "width": 0, "height": 0})").size == Size{80, 24});
}

TEST_CASE_METHOD(Scratch, "a cast's pauses are cut to its limit, or to the one given") {
    const std::string lines = R"({"version": 2, "width": 8, "height": 3, "idle_time_limit": 2}
        [1, "o", "a"]
        [60, "o", "b"]
        [60.5, "o", "c"])";
    CHECK(times_of(cast(lines)) == std::vector{1.0, 3.0, 3.5});
    CHECK(times_of(cast(lines, 0.5)) == std::vector{0.5, 1.0, 1.5});
}

TEST_CASE_METHOD(Scratch, "a cast can be resized, and played backwards") {
    const Recording recording = cast(kHeader + R"([1, "r", "12x2"]
        [2, "o", "0123456789"])");
    CHECK(recording.largest == Size{12, 3});
    CHECK(shown(recording) == "0123456789");

    Player player(recording);
    CHECK(player.screen_at(2).size == Size{12, 2});
    CHECK(player.screen_at(0) == Player(recording).screen_at(0));
}

TEST_CASE_METHOD(Scratch, "a cast's lines may be longer than the blocks that it is read in") {
    std::string accents;
    for (int i = 0; i < 20'000; ++i) accents += "é";
    CHECK(shown(cast(kHeader + R"([1, "o", "x)" + accents + "\"]\n[2, \"o\", \"!\"]")) ==
          "--------|--------|-!");
}

TEST_CASE_METHOD(Scratch, "a broken cast is refused with its line and column") {
    CHECK_THROWS_WITH(cast(""), has("a.cast:1:1: this cast is empty"));
    CHECK_THROWS_WITH(cast(R"({"version": 4})"), has("a.cast:1:13:"));
    const std::string version_1 = R"({"version": 1, "width": 8, "height": 3)";
    CHECK_THROWS_WITH(cast(version_1 + "}"), has(R"(needs "stdout")"));
    CHECK_THROWS_WITH(cast(version_1 + ",\n\"stdout\": [[1]]}"), has("a.cast:2:12:"));
    CHECK_THROWS_WITH(cast(R"({"version": 2, "width": 1e9, "height": 2})"), has("500x200"));
    CHECK_THROWS_WITH(cast(kHeader + "\n[1, \"o\", \"cut"),
                      has("a.cast:3:1: the recording is cut off"));
    CHECK_THROWS_WITH(cast(kHeader + R"([-1, "o", ""])"), has("a.cast:2:2:"));
    CHECK_THROWS_WITH(cast(kHeader + R"([1, "r", "wide"])"), has("a.cast:2:10:"));
}

TEST_CASE("box, block and Braille characters have their shapes") {
    CHECK(drawn(U'┌', {5, 5}) == ".....|.....|..###|..#..|..#..|");
    CHECK(drawn(U'╔', {5, 5}) == ".....|.####|.#...|.#.##|.#.#.|");
    CHECK(drawn(U'╤', {5, 5}) == ".....|#####|.....|#####|..#..|");
    CHECK(drawn(U'╬', {5, 5}) == ".#.#.|##.##|.....|##.##|.#.#.|");
    CHECK(drawn(U'▞', {2, 2}) == ".#|#.|");
    CHECK(drawn(U'▂', {1, 8}) == ".|.|.|.|.|.|#|#|");
    CHECK(drawn(U'⡑', {2, 4}) == "#.|.#|..|#.|");
    CHECK(drawn(0xe0b0, {5, 5}) == "#....|###..|#####|###..|#....|");
    CHECK(drawn(U'◥', {3, 3}) == "###|.##|..#|");
    CHECK(drawn(0x1fb14, {2, 3}) == ".#|#.|#.|");
}

TEST_CASE("lines meet their neighbours in a cell of any size") {
    const auto column = [](char32_t code, Size cell, int x) {
        std::string all;
        const std::string rows = drawn(code, cell);
        for (int y = 0; y < cell.height; ++y) all += rows[y * (cell.width + 1) + x];
        return all;
    };
    for (const Size cell : {Size{5, 8}, Size{8, 16}, Size{11, 23}, Size{19, 37}, Size{32, 64}}) {
        for (const std::u32string_view family : {U"─┌└├┬┼╭╰╟", U"━┏┣╋┝", U"═╔╚╠╬╞", U"█▐"}) {
            const std::string edge = column(family[0], cell, 0);
            CHECK_THAT(edge, has("#"));
            for (const char32_t code : family) {
                CAPTURE(cell, static_cast<int>(code));
                CHECK(column(code, cell, cell.width - 1) == edge);
            }
        }
    }
}

TEST_CASE("a painter keeps its image until the screen changes, and then leaves nothing behind") {
    const Typefaces typefaces = styles_of(Typeface::spleen());
    const Page page{{6, 2}, {8, 16}, {3, 5}};
    const Theme theme{{1, 1, 0, 1}, {0, 0, 1, 1}};
    Emulator emulator(page.cells);
    ScreenRasterizer painter(typefaces, 16, page);

    emulator.write("\x1b[3m_W_\x1b[m\r\ntwo");
    const ImagePtr first = painter.paint(emulator.screen(), theme, true);
    emulator.write("\rtwo");
    CHECK(painter.paint(emulator.screen(), theme, false) == first);

    emulator.write("\r\n3");
    const ImagePtr second = painter.paint(emulator.screen(), theme, true);
    const ImagePtr fresh =
        ScreenRasterizer(typefaces, 16, page).paint(emulator.screen(), theme, true);
    CHECK(std::ranges::equal(second->bytes(), fresh->bytes()));
    CHECK_FALSE(std::ranges::equal(second->bytes(), first->bytes()));
}

}  // namespace retrofx::test
