#include <fmt/core.h>

#include "io/pending_file.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {

TEST_CASE_METHOD(Scratch, "an Aseprite tag plays in its direction, with each frame's duration") {
    const Pixels sheet = confetti({16, 4});
    sheet.save_png("hero.png");
    std::string frames;
    for (int i = 0; i < 4; ++i)
        frames +=
            fmt::format(R"({{"frame": {{"x": {}, "y": 0, "w": 4, "h": 4}}, "duration": {}}},)",
                        4 * i, i == 2 ? 200 : 100);
    write_file("hero.json", R"({"frames": [)" + frames +
                                R"(], "meta": {"image": "C:\\art\\hero.png", "frameTags": [
        {"name": "walk", "from": 1, "to": 3, "direction": "pingpong"}, {"name": "back", "from": 0, "to": 1, "direction": "reverse"}]}})");
    const auto cells_in = [&](const std::string& tag) {
        std::vector<int> cells;
        for (const Pixels& frame :
             render_all(R"({"fps": 10, "source": {"path": "hero.json")" + tag + "}}", {})) {
            for (int i = 0; i < 4; ++i) {
                if (MatchesImage(sheet.cropped({4 * i, 0}, {4, 4})).match(frame))
                    cells.push_back(i);
            }
        }
        return cells;
    };
    CHECK(cells_in("") == std::vector{0, 1, 2, 2, 3});
    CHECK(cells_in(R"(, "tag": "walk")") == std::vector{1, 2, 2, 3, 2, 2});
    CHECK(cells_in(R"(, "tag": "back", "fps": 5)") == std::vector{1, 1, 0, 0});
    CHECK(cells_in(R"(, "tag": "back", "plays": 3)") == std::vector{1, 0, 1, 0, 1, 0});
    CHECK_THROWS_WITH(cells_in(R"(, "tag": "wakl")"), has(R"(did you mean "walk")"));
}

TEST_CASE_METHOD(Scratch, "TexturePacker's rotated and trimmed frames are restored") {
    const Pixels sprite = confetti({5, 3});
    Pixels::of({3, 5}, [&](int x, int y) { return sprite.at(y, 2 - x); }).save_png("pack.png");
    const auto write = [](const std::string& rotated) {
        write_file(
            "pack.json",
            R"({"frames": {"run_01.png": {"frame": {"x": 0, "y": 0, "w": 5, "h": 3}, "rotated": )" +
                rotated + R"(,
            "spriteSourceSize": {"x": 2, "y": 1, "w": 5, "h": 3}, "sourceSize": {"w": 8, "h": 6}}}, "meta": {"image": "pack.png"}})");
    };
    write("true");
    CHECK_THAT(render(R"({"source": {"path": "pack.json", "tag": "run"}})"),
               MatchesImage(Pixels::of({8, 6}, [&](int x, int y) {
                   return x >= 2 && x < 7 && y >= 1 && y < 4 ? sprite.at(x - 2, y - 1) : kClear;
               })));
    write("false");
    CHECK_THROWS_WITH(compose(R"({"source": "pack.json"})"),
                      has("pack.json:1:37: this frame lies outside the image"));
}

TEST_CASE_METHOD(Scratch,
                 "a packer's frames play in the order of their numbers, across its pages") {
    const Pixels sheet = confetti({3, 1});
    sheet.save_png("pack.png");
    write_file(
        "pack-0.json",
        R"({"meta": {"image": "pack.png", "related_multi_packs": ["pack-1.json"]}, "frames": {
        "run_1.png": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}},
        "run_10.png": {"frame": {"x": 2, "y": 0, "w": 1, "h": 1}}}})");
    write_file(
        "pack-1.json",
        R"({"meta": {"image": "pack.png", "related_multi_packs": ["pack-0.json"]}, "frames": {
        "run_2.png": {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}}}})");
    const std::string tag = GENERATE("", R"(, "tag": "run")");
    const std::vector<Pixels> frames =
        render_all(R"({"source": {"path": "pack-0.json")" + tag + "}}", {});
    REQUIRE(frames.size() == 3);
    for (int i = 0; i < 3; ++i) CHECK_THAT(frames[i], MatchesImage(sheet.cropped({i, 0}, {1, 1})));
}

}  // namespace retrofx::test
