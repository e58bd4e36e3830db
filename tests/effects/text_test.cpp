#include <algorithm>
#include <cmath>

#include "io/input_log.h"
#include "io/pending_file.h"
#include "support/render/render.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

/// A folder with a font of 4x4 cells, in which "L" and "." are as is_lit() has them.
struct TinyFont : Scratch {
    TinyFont() {
        const auto glyph = [](int code, const std::string& rows) {
            return "STARTCHAR c\nENCODING " + std::to_string(code) +
                   "\nSWIDTH 1000 0\nDWIDTH 4 0\nBBX 4 4 0 -1\nBITMAP\n" + rows + "ENDCHAR\n";
        };
        write_file("fonts/tiny.bdf",
                   "STARTFONT 2.1\nFONT tiny\nSIZE 4 72 72\nFONTBOUNDINGBOX 4 4 0 -1\n"
                   "STARTPROPERTIES 4\nFONT_ASCENT 3\nFONT_DESCENT 1\n"
                   "CHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\nENDPROPERTIES\n"
                   "CHARS 4\n" +
                       glyph(' ', "00\n00\n00\n00\n") + glyph('.', "00\n00\n40\n00\n") +
                       glyph('0', "E0\nA0\nE0\n00\n") + glyph('L', "80\n80\n80\nE0\n") +
                       "ENDFONT\n");
    }
};

/// "#" stands for a block cursor.
bool is_lit(char character, int x, int y) {
    if (character == 'L') return x == 0 || (y == 3 && x < 3);
    return character == '#' || (character == '.' && x == 1 && y == 2);
}

constexpr Size kCanvas{40, 24};

struct Run {
    std::string characters;
    Offset corner;
    int pitch = 4;
    int dot = 1;
};

bool covers(const std::vector<Run>& runs, int x, int y) {
    return std::ranges::any_of(runs, [&](const Run& run) {
        if (x < run.corner.x || y < run.corner.y) return false;
        const Offset at{(x - run.corner.x) / run.dot, (y - run.corner.y) / run.dot};
        const std::size_t index = at.x / run.pitch;
        return at.y < 4 && at.x % run.pitch < 4 && index < run.characters.size() &&
               is_lit(run.characters[index], at.x % run.pitch, at.y);
    });
}

MatchesImage shows(const std::vector<Run>& runs) {
    return MatchesImage(
        Pixels::of(kCanvas, [&](int x, int y) { return covers(runs, x, y) ? kWhite : kClear; }),
        kExactly);
}

std::string text_on(const std::string& size, const std::string& keys) {
    return R"({"duration": 4, "size": ")" + size + R"(", "source": {"type": "text", )" + keys +
           "}}";
}

std::string tiny(const std::string& keys, int size = 4) {
    const std::string color =
        keys.find("color") == std::string::npos ? R"("color": "white", )" : "";
    return text_on(to_string(kCanvas), color + R"("font": "fonts/tiny.bdf", "size": )" +
                                           std::to_string(size) + ", " + keys);
}

/// The corners of all that shows, as shares of the picture.
std::pair<Vec2, Vec2> ink_of(const Pixels& pixels) {
    Vec2 low{1, 1};
    Vec2 high{0, 0};
    for (int y = 0; y < pixels.size().height; ++y) {
        for (int x = 0; x < pixels.size().width; ++x) {
            if (pixels.at(x, y).a < 0.5) continue;
            const Vec2 uv = pixels.uv(x, y);
            low = {std::min(low.x, uv.x), std::min(low.y, uv.y)};
            high = {std::max(high.x, uv.x), std::max(high.y, uv.y)};
        }
    }
    return {low, high};
}

}  // namespace

TEST_CASE_METHOD(TinyFont, "text is aligned on its margins, or on a position") {
    const std::string text = R"("text": "L.L\r\nL", "margin": 3)";
    CHECK_THAT(render(tiny(text)), shows({{"L.L", {14, 8}}, {"L", {18, 12}}}));
    CHECK_THAT(render(tiny(text + R"(, "align": "left", "vertical_align": "bottom")")),
               shows({{"L.L", {3, 13}}, {"L", {3, 17}}}));
    CHECK_THAT(render(tiny(text + R"(, "align": "right", "vertical_align": "top")")),
               shows({{"L.L", {25, 3}}, {"L", {33, 7}}}));
    CHECK_THAT(render(tiny(text + R"(, "position": [4, 2])")),
               shows({{"L.L", {-2, -2}}, {"L", {2, 2}}}));
    CHECK_THAT(render(tiny(text + R"(, "position": [400, 2])")), shows({}));
    CHECK_THAT(render(tiny(R"("text": "")")), shows({}));
}

TEST_CASE_METHOD(TinyFont, "text wraps, takes spacing, and grows by integer factors") {
    CHECK_THAT(
        render(tiny(R"("text": "LL L.", "width": 16, "line_spacing": 1.5, "letter_spacing": 2)")),
        shows({{"LL", {15, 7}, 6}, {"L.", {15, 13}, 6}}));
    CHECK_THAT(render(tiny(R"("text": "L.")", 15)), shows({{"L.", {8, 6}, 4, 3}}));
}

TEST_CASE_METHOD(TinyFont, "letters lie on their outline, its shadow and the background") {
    const std::vector<Run> runs{{"L.L", {14, 10}}};
    const auto is_near = [&](int x, int y) {
        for (int i = 0; i < 25; ++i) {
            if (covers(runs, x + i % 5 - 2, y + i / 5 - 2)) return true;
        }
        return false;
    };
    const std::vector<Pixels> frames = render_clip(tiny(R"("text": "L.L", "background": "blue",
        "color": {"keys": [[0, "white"], [0.03, "yellow"]]}, "outline": {"width": 2, "color": "red"},
        "shadow": {"offset": [-3, 5], "color": "#00ff0066"})"),
                                                   {0, 2});
    for (const int frame : {0, 1}) {
        CHECK_THAT(frames[frame], MatchesImage(Pixels::of(kCanvas, [&](int x, int y) {
                       if (covers(runs, x, y)) return Rgba{1, 1, 1.0 - frame};
                       if (is_near(x, y)) return Rgba{1, 0, 0};
                       return is_near(x + 3, y - 5) ? Rgba{0, 0.4, 0.6} : Rgba{0, 0, 1};
                   })));
    }
}

TEST_CASE_METHOD(TinyFont, "typed text keeps its place, and its cursor blinks only at rest") {
    const std::vector<Pixels> frames = render_clip(
        tiny(R"("text": "L.\nLLLL", "typewriter": {"rate": 10, "delay": 0.5, "cursor": "block"})"),
        {0, 56});
    CHECK_THAT(frames[0], shows({{"#", {16, 8}}}));
    CHECK_THAT(frames[10], shows({}));
    CHECK_THAT(frames[18], shows({{"L#", {16, 8}}}));
    CHECK_THAT(frames[27], shows({{"L.", {16, 8}}, {"L#", {12, 12}}}));
    CHECK_THAT(frames[45], shows({{"L.", {16, 8}}, {"LLLL#", {12, 12}}}));
    CHECK_THAT(frames[55], shows({{"L.", {16, 8}}, {"LLLL", {12, 12}}}));

    CHECK_THAT(render(tiny(R"("text": "L.L.", "typewriter": {"share": "t / 2"})"), 45),
               shows({{"L.L", {12, 10}}}));
}

TEST_CASE_METHOD(TinyFont, "a loop leaves the rate of typing alone") {
    // If the rate were rounded to two characters per loop, the first would come at frame 15.
    const std::string preset = tiny(R"("text": "LL", "typewriter": {"rate": 1.5})");
    const std::vector<Pixels> frames =
        render_clip(preset, {19, 21}, {.sets = {"duration=1", "loop=true"}});
    CHECK_THAT(frames[0], shows({}));
    CHECK_THAT(frames[1], shows({{"L", {16, 10}}}));
}

TEST_CASE("an accent that is stored apart from its letter is drawn on it") {
    CHECK(render(text_on("64x32", R"("text": "Cafe\u0301")")) ==
          render(text_on("64x32", R"("text": "Caf\u00e9")")));
}

TEST_CASE("an emoji keeps its colours, takes the text's opacity and casts a shadow") {
    const Pixels pixels =
        render(text_on("64x32", R"("text": "🟥", "size": 16, "color": "#00ff0080",
        "shadow": {"offset": [20, 0], "color": "blue"})"));
    CHECK(pixels.at(32, 16).r > 2 * pixels.at(32, 16).g);
    CHECK(pixels.at(32, 16).a == Approx(0.5).margin(0.01));
    CHECK(pixels.at(52, 16) == Rgba{0, 0, 1});
}

TEST_CASE("a keystroke types a whole emoji, and no invisible character") {
    const auto typed = [](const std::string& share) {
        return render(text_on("96x32", R"("text": "🇯🇵\u200ba👩\u200d💻b", "size": 16,
            "align": "left", "typewriter": {"share": )" +
                                           share + '}'));
    };
    const auto whole = [](const std::string& text) {
        return render(text_on("96x32", R"("size": 16, "align": "left", "text": ")" + text + '"'));
    };
    CHECK(typed("0.25") == whole("🇯🇵"));
    CHECK(typed("0.5") == whole("🇯🇵a"));
}

TEST_CASE("a panel's words are shaped as a text's are") {
    const auto panel = [](const std::string& text) {
        return render(R"({"size": [120, 40], "source": {"type": "panel", "widgets": [
            {"type": "text", "mode": "still", "size": 16, "text": ")" +
                      text + R"("}]}})");
    };
    // U+202D draws what follows from left to right, as it is stored.
    CHECK(panel(R"(\u05d0\u05d1)") == panel(R"(\u202d\u05d1\u05d0)"));
    CHECK(panel(R"(\u05d0\u05d1)") != panel(R"(\u05d1\u05d0)"));
    CHECK(panel(R"(a\u00adb)") == panel("ab"));
}

TEST_CASE("a timecode follows the text, which stays as it is written") {
    const auto caption = [](const std::string& keys) {
        return text_on("160x32", R"("size": 16, )" + keys);
    };
    const std::vector<Pixels> frames = render_clip(
        caption(R"("text": "%H ", "timecode": {"format": "%p %-I:%M:%S.%f", "start": "21:59:59"})"),
        {29, 31});
    CHECK(frames[0] == render(caption(R"("text": "%H PM 9:59:59.29", "width": 999)")));
    CHECK(frames[1] == render(caption(R"("text": "%H PM 10:00:00.00", "width": 999)")));
    CHECK(frames[0] != frames[1]);
}

TEST_CASE("with no other key a title is centred and large, and a long one still fits") {
    for (const char* size : {"320x200", "960x540"}) {
        CAPTURE(size);
        const auto [low, high] = ink_of(render(text_on(size, R"("text": "SECTOR 7")")));
        CHECK(length((low + high) * 0.5 - Vec2{0.5, 0.5}) < 0.02);
        CHECK(high.y - low.y > 0.06);
    }
    const auto [low, high] =
        ink_of(render(text_on("320x200", R"("text": ")" + std::string(34, 'W') + '"')));
    CHECK(high.y - low.y < 0.1);
    CHECK(low.x > 0.03);
    CHECK(high.x - low.x > 0.8);
}

TEST_CASE("a plain title is Spleen's bold form in white, outlined in black") {
    CHECK(render(text_on("320x200", R"("text": "Hi")")) ==
          render(text_on("320x200", R"("text": "Hi", "font": "Spleen 8x16", "size": 32,
              "color": "white", "outline": {"width": 2, "color": "black"})")));
}

TEST_CASE("a larger output sharpens an outline font, and repeats a bitmap font's pixels") {
    const std::string smooth = R"("text": "Rag", "font": "DejaVu Sans", "outline": {"width": )";
    CHECK(render(text_on("48x32", smooth + R"(1}, "size": 20)"), 0, {.size = "144x96"}) ==
          render(text_on("144x96", smooth + R"(3}, "size": 60)")));

    const std::string blocky = text_on("48x32", R"("text": "Rag", "size": 16, "color": "red")");
    CHECK_THAT(render(blocky, 0, {.size = "144x96"}), MatchesImage(render(blocky).enlarged(3)));
}

TEST_CASE("an animated colour redraws no letters, and only the text's box is drawn") {
    const std::string plan = detailed_plan_for(text_on(
        "320x200", R"("text": "HI", "size": 16, "color": {"keys": [[0, "red"], [1, "blue"]]})"));
    CHECK_THAT(plan, has("letters 16x16 once, text 16x16 moves"));
}

TEST_CASE_METHOD(TinyFont, "text's warnings and errors say what and where") {
    CHECK(warnings_for(text_on("320x200", R"("text": "café Ж")")).empty());
    CHECK_THAT(warnings_for(text_on("320x200", R"("text": "a\udbff\udffd")")).at(0),
               has("U+10FFFD"));
    CHECK_THAT(warnings_for(tiny(R"("text": "L")", 40)).at(0), has("larger than the picture"));
    CHECK_THAT(warnings_for(tiny(R"("text": "L", "position": [90, 9])")).at(0),
               has("outside the picture, whose grid is 40x24"));
    CHECK(warnings_for(tiny(R"("text": "")")).empty());
    const InputLog inputs;
    compose(tiny(R"("text": "L")"));
    CHECK(std::ranges::any_of(inputs.paths(),
                              [](const auto& path) { return equivalent(path, "fonts/tiny.bdf"); }));

    write_file("broken.otf", "OTTO");
    for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
             {R"("text": "a", "font": "broken.otf")", "broken.otf"},
             {R"("text": "a", "font": "absent.ttf")", "cannot read"},
             {R"("text": "a", "font": "Splean")", R"(did you mean "Spleen")"},
             {R"("timecode": {"format": "%Q"})", "no field"},
             {R"("timecode": {"start": "7pm"})", "7pm"},
             {R"("timecode": {}, "width": 9)", "does not wrap"},
             {R"("text": "a", "typewriter": {"share": 1, "rate": 3})", "cannot be used with"},
             {R"("text": "a", "shadow": {"offset": [0, 5000]})", "at most 1024"},
             {R"("text": ")" + std::string(20'001, 'a') + '"', "limit of 20000"},
             {R"("color": "red")", "needs"}}) {
        CHECK_THROWS_WITH(compose(text_on("64x64", keys)), has(message) && has(":1:"));
    }
}

}  // namespace retrofx::test
