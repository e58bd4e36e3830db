#include <fmt/core.h>

#include "base/budget.h"
#include "io/pending_file.h"
#include "preset/preset.h"
#include "support/catch.h"
#include "support/render/matches_image.h"
#include "support/render/scene.h"
#include "support/scratch.h"
#include "text/typeface.h"

namespace retrofx::test {
namespace {

std::string list_of(int count, const std::string& item) {
    std::string list = "[";
    for (int i = 0; i < count; ++i) list.append(item) += ',';
    return list + ']';
}

std::string with_effects(int count, const std::string& effect, const std::string& keys = "") {
    return '{' + keys + R"("source": {"type": "test_card"}, "effects": )" + list_of(count, effect) +
           '}';
}

void load_text(const std::string& text) {
    write_file("p.json", text);
    preset::load({.preset = "p.json", .lends_source = true});
}

}  // namespace

TEST_CASE("an image and a clip are refused just beyond their limits") {
    const auto color = [](const std::string& keys, const Flags& flags = {}) {
        return compose(R"({"source": {"type": "color"}, )" + keys + '}', flags);
    };
    CHECK(color(R"("size": [16384, 4096])").size == Size{16384, 4096});
    CHECK_THROWS_WITH(color(R"("size": [16385, 1])"), has("limit of 16384"));
    CHECK_THROWS_WITH(color(R"("size": [16384, 4097])"), has("67 million"));
    CHECK_THROWS_WITH(color(R"("size": "99999x")"), has("99999x is past"));
    CHECK(color(R"("fps": 1000, "duration": 10000)").frame_count == 10'000'000);
    CHECK_THROWS_WITH(color(R"("fps": 1000, "duration": 10000.001)"), has("limit of 10000000"));
    CHECK_THROWS_WITH(color(R"("fps": 1, "duration": 1000001)"), has("to 1000000"));
    CHECK_THROWS_WITH(color(R"("fps": 1001)"), has("1000"));
}

TEST_CASE_METHOD(Scratch, "a file past its limit is refused by its size, unread") {
    const std::tuple<const char*, const char*, int> files[] = {
        {"a.json", R"({"type": "preset", "path": "a.json"})", 32},
        {"a.hex", R"({"type": "palette", "colors": "a.hex"})", 1},
        {"a.cube", R"({"type": "lut", "path": "a.cube"})", 128},
        {"a.gdshader", R"({"type": "shader", "path": "a.gdshader"})", 8},
        {"a.ttf", R"({"type": "layer", "source": {"type": "text", "text": "A", "font": "a.ttf"}})",
         128},
    };
    for (const auto& [name, effect, mebibytes] : files) {
        write_file(name, "");
        std::filesystem::resize_file(name, (std::uintmax_t{1} << 20U) * mebibytes + 1);
        CHECK_THROWS_WITH(compose(with_effects(1, effect)),
                          has(fmt::format("limit of {} MiB", mebibytes)));
    }
    CHECK_THROWS_WITH(compose(R"({"source": ")" + std::string(4096, '/') + "\"}"),
                      has("limit of 4095"));
}

TEST_CASE_METHOD(Scratch, "effects and includes are refused just past their limits") {
    const std::string effect = R"({"type": "vignette"})";
    CHECK_NOTHROW(load_text(with_effects(2000, effect)));
    CHECK_THROWS_WITH(load_text(with_effects(2001, effect)), has("limit of 2000"));

    write_file("0.json", "{}");
    for (int level = 1; level <= 17; ++level) {
        write_file(
            fmt::format("{}.json", level),
            with_effects(1, fmt::format(R"({{"type": "preset", "path": "{}.json"}})", level - 1)));
    }
    CHECK_NOTHROW(preset::load({.preset = "16.json"}));
    CHECK_THROWS_WITH(preset::load({.preset = "17.json"}), has("more than 16 deep"));
}

TEST_CASE("a budget allows its limit exactly, and an inner one starts afresh") {
    const Budget outer("a.json: ");
    Budget::spend(Cost::Settings, 499'999);
    {
        const Budget inner("b.json: ");
        CHECK_NOTHROW(Budget::spend(Cost::Settings, 500'000));
    }
    CHECK_NOTHROW(Budget::spend(Cost::Settings, 1));
    CHECK_THROWS_WITH(Budget::spend(Cost::Settings, 1), has("a.json: ") && has("500000 settings"));
}

TEST_CASE_METHOD(Scratch, "a small preset cannot expand without end by repeating a legal part") {
    const auto repeating = [](int count, const std::string& effect) {
        return with_effects(count, R"("${part}")", R"("vars": {"part": )" + effect + "},");
    };
    const auto check = [&](const std::string& effect, const std::string& limit) {
        CAPTURE(limit);
        CHECK_NOTHROW(compose(repeating(1, effect)));
        CHECK_THROWS_WITH(compose(repeating(2000, effect)), has("limit of " + limit));
    };
    check(R"({"type": "vignette", "mix": {"keys": )" + list_of(1000, "[0, 1]") + "}}",
          "500000 settings");
    check(R"({"type": "vignette", "mix": {"keys": )" + list_of(20, R"([0, "t"])") + "}}",
          "20000 expressions");

    write_file("wordy.json", "{} //" + std::string(1U << 20U, 'x'));
    check(R"({"type": "preset", "path": "wordy.json"})", "64 MiB of text");
    write_file("many.json", R"({"vars": {"unused": 0}})");
    check(R"({"type": "preset", "path": "many.json", "vars": {"unused": )" + list_of(10'000, "0") +
              "}}",
          "4000000 values");
    write_file("round.tmj", R"({"layers": [{"type": "objectgroup", "objects": )" +
                                list_of(100, R"({"ellipse": true, "width": 1e5, "height": 1e5})") +
                                "}]}");
    CHECK_THROWS_WITH(compose(with_effects(1, R"({"type": "vision", "occluders": )" +
                                                  list_of(100, R"("round.tmj")") + '}')),
                      has("limit of 4000000 values"));
    check(R"({"type": "layer", "source": {"type": "terminal", "script": [{"print": ")" +
              std::string(10'000, 'x') + R"("}]}})",
          "2000000 characters");
}

TEST_CASE("panels past their limit are refused before the first is painted") {
    // Painting would find this rect wrong.
    const std::string layer =
        R"({"type": "layer", "source": {"type": "panel", "widgets": [{"type": "grid", "rect": [0]}]}})";
    CHECK_THROWS_WITH(compose(with_effects(1, layer, R"("size": [64, 64],)")), has("a rect is"));
    CHECK_THROWS_WITH(compose(with_effects(5, layer, R"("size": [8192, 8192],)")),
                      has("limit of 2048 MiB"));
}

TEST_CASE("an animated rate is summed over a limited number of frames") {
    const std::string effect = R"({"type": "roll", "rate": {"keys": [[0, 1], [1, 2]]}})";
    CHECK_THROWS_WITH(compose(with_effects(3, effect, R"("fps": 1000, "duration": 10000,)")),
                      has("limit of 20000000 frames"));
}

TEST_CASE("the passes of one frame are limited together, but not those of different frames") {
    const std::string clip =
        R"({"source": {"type": "test_card"}, "duration": 1, "effects": [{"type": "afterglow"}]})";
    const auto timeline = [&](int count) {
        return R"({"type": "timeline", "clips": )" + list_of(count, clip) + '}';
    };
    CHECK_NOTHROW(compose(R"({"size": [8192, 8192], "source": )" + timeline(100) + '}'));
    CHECK_THROWS_WITH(compose(with_effects(100, R"({"type": "afterglow", "from": 3})",
                                           R"("size": [8192, 8192],)")),
                      has("the limit is 2147 million"));
}

TEST_CASE_METHOD(Scratch, "a file that is used twice is held once, until it changes") {
    write_file("a.ttf", "one");
    const text::Typeface first = text::Typeface::from_file("a.ttf");
    CHECK(text::Typeface::from_file("./a.ttf").files == first.files);
    write_file("a.ttf", "other");
    CHECK(*text::Typeface::from_file("a.ttf").files.front() == "other");
}

TEST_CASE_METHOD(Scratch, "a slide show reads its images when they are shown") {
    std::string clips;
    for (int i = 0; i < 12; ++i) {
        confetti({6, 4}, i).save_png(fmt::format("{}.png", i));
        clips += fmt::format(R"({{"source": "{}.png", "duration": 1}},)", i);
    }
    const preset::Composition show =
        compose(R"({"fps": 1, "source": {"type": "timeline", "clips": [)" + clips + "]}}");
    const std::vector<Pixels> frames = render_graph(show.scene.graph, show.picture, {0, 12});
    for (int i = 0; i < 12; ++i) CHECK_THAT(frames[i], MatchesImage(confetti({6, 4}, i)));

    confetti({2, 2}).save_png("11.png");
    CHECK_THROWS_WITH(render_graph(show.scene.graph, show.picture, {11, 12}),
                      has("changed during"));
}

}  // namespace retrofx::test
