// The source `map`, and tiles as occluders.

#include <fmt/core.h>

#include "io/pending_file.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

struct MapFiles : Scratch {
    MapFiles() { sheet.save_png("tiles.png"); }

    /// Writes a map of 8x8 tiles. `tiles` describes those of the sheet, which has two.
    static void write(Size size, const std::string& layers, const std::string& tiles = "") {
        write_file("level.tmx",
                   fmt::format(R"(<map width="{}" height="{}" tilewidth="8" tileheight="8">
            <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/>{}</tileset>{}</map>)",
                               size.width, size.height, tiles, layers));
    }

    static std::string layer(Size size, const std::string& cells,
                             const std::string& attributes = "") {
        return fmt::format(
            R"(<layer width="{}" height="{}" {}><data encoding="csv">{}</data></layer>)",
            size.width, size.height, attributes, cells);
    }

    Pixels sheet = confetti({16, 8});
};

constexpr const char* kLevel = R"({"source": "level.tmx"})";

}  // namespace

TEST_CASE_METHOD(MapFiles, "a tile is transposed first, and then flipped") {
    for (unsigned flips = 0; flips < 8; ++flips) {
        CAPTURE(flips);
        write({1, 1}, layer({1, 1}, std::to_string(flips << 29U | 2U)));
        CHECK_THAT(render(kLevel), MatchesImage(Pixels::of({8, 8},
                                                           [&](int x, int y) {
                                                               if ((flips & 4U) != 0) x = 7 - x;
                                                               if ((flips & 2U) != 0) y = 7 - y;
                                                               return (flips & 1U) != 0
                                                                          ? sheet.at(8 + y, x)
                                                                          : sheet.at(8 + x, y);
                                                           }),
                                                kExactly));
    }
}

TEST_CASE_METHOD(MapFiles, "a group's offset, opacity and tint apply to its layers") {
    write({2, 1}, R"(<group offsetx="3" opacity="0.5" tintcolor="#ff0000">)" +
                      layer({1, 1}, "1", R"(offsetx="2")") + "</group>" +
                      layer({2, 1}, "2,2", R"(visible="0")"));
    CHECK_THAT(
        render(kLevel),
        MatchesImage(
            Pixels::of({16, 8},
                       [&](int x, int y) {
                           return x >= 5 && x < 13 ? Rgba{sheet.at(x - 5, y).r, 0, 0, 0.5} : kClear;
                       }),
            {.worst = 1.5 * kStep}));
}

TEST_CASE_METHOD(MapFiles, "an animated tile shows each frame for its duration") {
    write(
        {1, 1}, layer({1, 1}, "1"),
        R"(<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="200"/></animation></tile>)");
    const std::vector<Pixels> frames = render_clip(kLevel, {0, 5}, {.sets = {"fps=10"}});
    for (int frame = 0; frame < 5; ++frame)
        CHECK_THAT(frames[frame],
                   MatchesImage(sheet.cropped({frame % 3 == 0 ? 8 : 0, 0}, {8, 8}), kExactly));
}

TEST_CASE_METHOD(MapFiles, "the camera sees a map as it sees the map's image") {
    write({4, 3}, layer({4, 3}, "1,2,2,1, 2,1,1,1, 1,1,2,2"));
    render(kLevel).save_png("whole.png");
    const auto seen = [](const std::string& source) {
        return render_clip(
            R"({"size": [12, 8], "camera": {"position": ["10.3 + 20 * t", 11], "zoom": 2}, "source": )" +
                source + '}',
            {0, 9}, {.size = "48x"});
    };
    const std::vector<Pixels> expected = seen(R"({"path": "whole.png", "fit": "world"})");
    const std::vector<Pixels> frames = seen(R"("level.tmx")");
    for (std::size_t i = 0; i < frames.size(); ++i)
        CHECK_THAT(frames[i], MatchesImage(expected[i], {.worst = 3 * kStep}));
}

TEST_CASE_METHOD(MapFiles, "a repeating image layer fills the view, and parallax slows it") {
    write({2, 1},
          R"(<imagelayer repeatx="1" parallaxx="0.5"><image source="tiles.png"/></imagelayer>)");
    // The camera is at 110, so the layer has moved by 55, and the view starts at 100.
    CHECK_THAT(
        render(R"({"size": [20, 8], "camera": {"position": [110, 4]}, "source": "level.tmx"})"),
        MatchesImage(
            Pixels::of({20, 8}, [&](int x, int y) { return sheet.at((x + 45) % 16, y); })));
}

TEST_CASE_METHOD(MapFiles,
                 "tiles block sight by their flipped shapes, or wholly in a layer that is named") {
    write(
        {5, 1}, layer({5, 1}, "0,0,1073741825,0,0", R"(name="walls")"),
        R"(<tile id="0"><objectgroup><object x="0.2" y="0.1" width="7.7" height="3.9"/></objectgroup></tile>)");
    const auto seen = [](const std::string& occluders) {
        return render_effect(
            R"({"type": "vision", "viewer": [2, 4], "occluders": )" + occluders + '}',
            Pixels({40, 8}, kWhite));
    };
    CHECK(seen(R"("level.tmx")") == seen("[[[16, 4], [24, 4], [24, 8], [16, 8]]]"));
    CHECK(seen(R"({"map": "level.tmx", "layers": ["walls"]})") ==
          seen("[[[16, 0], [24, 0], [24, 8], [16, 8]]]"));

    write({1, 1}, layer({1, 1}, "1", R"(name="walls")"));
    CHECK_THAT(
        warnings_for(chain(R"("level.tmx")", R"({"type": "vision", "occluders": "level.tmx"})"))
            .at(0),
        has(R"("walls")"));
}

TEST_CASE_METHOD(MapFiles,
                 "a map is found by its content, and a tile outside its image is refused") {
    write({1, 1}, layer({1, 1}, "1"));
    std::filesystem::rename("level.tmx", "level.xml");
    CHECK(compose("crt", {.input = "level.xml"}).size.width >= 8);
    write({1, 1}, layer({1, 1}, "3"));
    CHECK_THROWS_WITH(compose(kLevel), has("level.tmx:2:"));
}

}  // namespace retrofx::test
