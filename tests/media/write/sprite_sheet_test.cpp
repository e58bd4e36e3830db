#include <fmt/core.h>

#include "base/error.h"
#include "io/pending_file.h"
#include "json/parse.h"
#include "sink_fixture.h"
#include "support/catch.h"

namespace retrofx::media {
namespace {

using namespace test;

int whole(const json::Value& object, const char* key) {
    return static_cast<int>(object.find(key)->number());
}

TEST_CASE("an atlas leads to each frame's exact pixels, and its durations add up") {
    const Scratch scratch;
    constexpr Size kCell{21, 9};
    const bool opaque = GENERATE(true, false);
    std::vector<ImagePtr> pictures(7);
    for (std::size_t i = 0; i < pictures.size(); ++i) pictures[i] = noise(kCell, i, opaque);
    const Written written =
        write_clip("fx/a \"b\".c.JSON", {kCell, {30, 1}, {4, 11}, opaque}, pictures);
    CHECK(written.size == Size{42, 36});

    const json::Value atlas = json::parse_file("fx/a \"b\".c.JSON");
    const json::Value& meta = *atlas.find("meta");
    REQUIRE(meta.find("image")->text() == "a \"b\".c.png");
    const std::string image = "'fx/a \"b\".c.png'";
    CHECK_THAT(ffprobe("-show_streams " + image),
               has(fmt::format("\nwidth={}\nheight={}\n", whole(*meta.find("size"), "w"),
                               whole(*meta.find("size"), "h"))) &&
                   has(opaque ? "=rgb24\n" : "=rgba\n"));
    CHECK(whole(meta.find("frameTags")->items().at(0), "to") == 6);

    const json::Array& order = atlas.find("animations")->find("a \"b\".c")->items();
    REQUIRE(order.size() == pictures.size());
    int total_ms = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
        REQUIRE(order[i].text() == std::to_string(i));
        const json::Value& entry = *atlas.find("frames")->find(order[i].text());
        const json::Value& box = *entry.find("frame");
        CHECK(decode_rgba(fmt::format("-i {} -vf crop={}:{}:{}:{}", image, whole(box, "w"),
                                      whole(box, "h"), whole(box, "x"), whole(box, "y"))) ==
              bytes_of(*pictures[i]));
        total_ms += whole(entry, "duration");
    }
    CHECK(total_ms == 233);
}

TEST_CASE("a sheet too large for a texture is refused, with a count and a size that fit") {
    const Scratch scratch;
    const auto open = [](Size cell, FrameIndex frames) {
        open_sink(parse_output("a.json"), {cell, {30, 1}, {0, frames}});
    };
    // 8192x8192 pixels hold 64 cells of 1024x1024, or 256 of 512x512.
    CHECK_THROWS_WITH(open({1024, 1024}, 256), has("at most 64 frames") && has("--size 512x"));
    CHECK_THROWS_AS(open({1024, 1024}, 65), InputError);
    CHECK_THROWS_WITH(open({2, 2}, 70000), has("at most 65536"));
    CHECK(list_folder().empty());

    const Written wide = write_clip("a.json", {{5000, 1}, {30, 1}, {0, 2}}, {noise({5000, 1}, 1)});
    REQUIRE(wide.warnings.size() == 1);
    CHECK_THAT(wide.warnings[0], has("a.png") && has("4096"));
}

}  // namespace
}  // namespace retrofx::media
