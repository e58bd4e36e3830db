#include <array>
#include <string>
#include <vector>

#include "io/pending_file.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

/// White on black, in cells of 8x16.
std::string terminal(const std::string& keys) {
    return chain(R"({"type": "terminal", "color": "white", "background": "black", )" + keys + '}');
}

Rgba of_bytes(int red, int green, int blue) {
    return {red / 255.0, green / 255.0, blue / 255.0};
}

/// The last frame of a cast of one row, with the cursor hidden. `output` is as in JSON.
Pixels played(const std::string& output, const std::string& header = "",
              const std::string& keys = "") {
    write_file("a.cast", R"({"version": 2, "width": 4, "height": 1)" + header + "}\n" +
                             R"([0, "o", "\u001b[?25l)" + output + "\"]");
    return render(chain(R"({"type": "terminal", "cast": "a.cast", "padding": 0)" + keys + '}'));
}

/// The columns of one row that are nearer to white than to black.
std::vector<int> lit_in(const Pixels& pixels, int y) {
    std::vector<int> columns;
    for (int x = 0; x < pixels.size().width; ++x) {
        if (pixels.at(x, y).r > 0.5) columns.push_back(x);
    }
    return columns;
}

}  // namespace

TEST_CASE("a terminal puts cells of every kind of colour inside its padding") {
    const std::string preset = terminal(R"("cols": 5, "rows": 2, "padding": 1, "cursor": "none",
        "palette": ["#000", "#123456", "#000", "#000", "#000", "#000", "#000", "#000"],
        "script": [{"speed": 0, "print":
            "█\u001b[31m█\u001b[38;5;67m█\u001b[38;5;244m█\u001b[48;2;9;80;200m \u001b[m\n▄"}])");
    const std::array top{kWhite, of_bytes(0x12, 0x34, 0x56), of_bytes(95, 135, 175),
                         of_bytes(128, 128, 128), of_bytes(9, 80, 200)};
    const Pixels expected = Pixels::of({56, 64}, [&](int x, int y) {
        if (y / 16 == 1 && x >= 8 && x < 48) return top.at(x / 8 - 1);
        return x / 8 == 1 && y / 8 == 5 ? kWhite : kBlack;
    });
    CHECK_THAT(render(preset), MatchesImage(expected));
}

TEST_CASE("a terminal's cursor blinks, in whole cycles under loop") {
    const std::string preset =
        terminal(R"("cols": 2, "rows": 1, "padding": 0, "blink": 1.2, "script": [{"wait": 2}])");
    const auto blinks = [&](const std::string& loop) {
        std::string all;
        for (const Pixels& frame : render_clip(preset, {0, 8}, {.sets = {"fps=4", loop}})) {
            all += frame.at(0, 0) == kWhite ? '#' : '.';
        }
        return all;
    };
    CHECK(blinks("loop=false") == "##..#..#");
    CHECK(blinks("loop=true") == "##..##..");
}

TEST_CASE("a terminal types the same at any frame rate, and differently for another seed") {
    const std::string preset = terminal(R"("cols": 30, "rows": 2, "script": [
        {"input": "is there anybody out there"}])");
    const std::vector<Pixels> slow = render_clip(preset, {0, 8}, {.sets = {"fps=4"}});
    CHECK(render(preset, 60, {.sets = {"fps=60"}}) == slow[4]);
    CHECK(render_clip(preset, {0, 8}, {.sets = {"fps=4", "seed=5"}}) != slow);
}

TEST_CASE_METHOD(Scratch, "a terminal takes its size and length from a cast") {
    write_file("a.cast", R"({"version": 2, "width": 10, "height": 3}
        [6, "o", "█"])");
    const std::string preset = terminal(R"("cast": "a.cast", "speed": 2, "cursor": "none")");
    CHECK(compose(preset).size == Size{14 * 8, 7 * 16});
    CHECK(compose(preset).frame_count == 120);  // 3 s, and 1 s of hold.
    CHECK(render(preset, 89).at(16, 32) == kBlack);
    CHECK(render(preset, 90).at(16, 32) == kWhite);
    CHECK_THROWS_WITH(compose(terminal(R"("cast": "a.cast", "script": [])")),
                      has("cannot be used with"));
}

TEST_CASE_METHOD(Scratch, "a cast's theme is the default, and each of the preset's colours wins") {
    const std::string header =
        R"(, "theme": {"fg": "#102030", "bg": "#ffffff", "palette": )"
        R"("#000000:#aa0000:#000000:#000000:#000000:#000000:#000000:#000000"})";
    const auto colors = [&](const std::string& keys) {
        const Pixels pixels = played(R"(█\u001b[91m█)", header, keys);
        return Pixels::of({3, 1}, [&](int x, int) { return pixels.at(8 * x, 0); });
    };
    const auto are = [](std::array<Rgba, 3> expected) {
        return MatchesImage(Pixels::of({3, 1}, [&](int x, int) { return expected.at(x); }));
    };
    CHECK_THAT(colors(""), are({of_bytes(16, 32, 48), of_bytes(170, 0, 0), kWhite}));
    CHECK_THAT(colors(R"(, "background": "black")"),
               are({of_bytes(16, 32, 48), of_bytes(170, 0, 0), kBlack}));
    CHECK_THAT(
        colors(
            R"(, "color": "black", "palette": ["red", "blue", "red", "red", "red", "red", "red", "red"])"),
        are({kBlack, of_bytes(0, 0, 255), kWhite}));
}

TEST_CASE_METHOD(
    Scratch, "bold is thicker, italic leans, faint is half as bright and concealed text is blank") {
    const std::string font = GENERATE("Spleen", "DejaVu Sans Mono");
    const auto styled = [&](const std::string& style, const std::string& text) {
        return played("\\u001b[" + style + 'm' + text, "",
                      R"(, "color": "white", "background": "black", "font_size": 32, "font": ")" +
                          font + '"');
    };
    CHECK(lit_in(styled("1", "H"), 10).size() > lit_in(styled("", "H"), 10).size());
    CHECK(lit_in(styled("", " H"), 8) == lit_in(styled("", " H"), 22));
    CHECK(lit_in(styled("3", " H"), 8).at(0) >= lit_in(styled("3", " H"), 22).at(0) + 2);
    CHECK(styled("2", "█").at(0, 0).r == Approx(0.5).margin(0.005));
    CHECK(styled("1;31", "█") == styled("31", "█"));
    CHECK(styled("8;4", "H") == styled("", ""));
}

TEST_CASE("a script's bold is brighter, or thicker if it cannot be") {
    const auto printed = [](const std::string& style) {
        return render(terminal(R"("cols": 2, "rows": 1, "padding": 0, "cursor": "none",
            "script": [{"speed": 0, "print": "\u001b[)" +
                               style + R"(mH"}])"));
    };
    CHECK(printed("1;31") == printed("91"));
    CHECK(lit_in(printed("1;97"), 3).size() > lit_in(printed("97"), 3).size());
}

TEST_CASE_METHOD(Scratch, "an emoji fills two cells in its own colours") {
    const Pixels pixels = played("🟥", "", R"(, "color": "lime", "background": "black")");
    for (const int x : {4, 11}) CHECK(pixels.at(x, 8).r > 2 * pixels.at(x, 8).g);
    CHECK(pixels.at(17, 8) == kBlack);
}

TEST_CASE_METHOD(Scratch, "a dialogue file answers, and what it cannot answer is noted") {
    const std::string preset = terminal(R"("dialogue": "talk.json",
        "script": [{"ask": "The key?"}, {"ask": "Why me?"}])");
    write_file("talk.json",
               "\xef\xbb\xbf{\"entries\": [\r\n{\"any\": [\"key\"], \"reply\": \"A\"},]}");
    CHECK(compose(preset).scene.unanswered == std::vector<std::string>{"Why me?"});

    write_file("talk.json", "{\"entries\": [\n{\"anny\": []}]}");
    CHECK_THROWS_WITH(compose(preset), has("talk.json:2:2:"));
}

}  // namespace retrofx::test
