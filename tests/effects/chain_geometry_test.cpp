#include "effects/chain/chain_geometry.h"

#include <string>

#include "support/catch.h"

namespace retrofx::test {
namespace {

using effects::ChainShape;
using effects::Shape;

constexpr Shape kGame{{320, 240}, {320, 240}};

/// Lists the geometry's sizes, so that a failure shows all of them.
std::string sizes_of(ChainShape chain, Size target, Size output) {
    chain.fitted_size = chain.result.size;
    const effects::ChainGeometry geometry = effects::chain_geometry(chain, target, output);
    return "source " + to_string(geometry.source_output) + ", cells " +
           to_string(geometry.kept_cells) + ", shown " + to_string(geometry.shown) + ", layers " +
           to_string(geometry.layer_canvas) + (geometry.crops_last ? ", crops last" : "");
}

}  // namespace

TEST_CASE("chain geometry: each fit places a 4:3 source in a 16:9 output") {
    const auto fitted = [](const char* fit) {
        return sizes_of({fit, kGame, kGame, {1920, 1080}}, {1920, 1080}, {1920, 1080});
    };
    // The height allows 4.5 times, and the width 6 times.
    CHECK(fitted("contain") ==
          "source 1440x1080, cells 320x240, shown 1440x1080, layers 1440x1080");
    CHECK(fitted("integer") == "source 1280x960, cells 320x240, shown 1280x960, layers 1280x960");
    CHECK(fitted("cover") == "source 1920x1440, cells 320x180, shown 1920x1080, layers 1920x1080");
    CHECK(fitted("stretch") ==
          "source 1920x1080, cells 320x240, shown 1920x1080, layers 1920x1080");
}

TEST_CASE("chain geometry: layers keep the chain's own size at any output size") {
    CHECK(sizes_of({"contain", kGame, kGame, {640, 480}}, {160, 120}, {160, 120}) ==
          "source 160x120, cells 320x240, shown 160x120, layers 640x480");
}

TEST_CASE("chain geometry: the fitted result is stretched to the output") {
    // The source fills 400x300 of the target, which is then 2 times as wide and 3 times as high.
    CHECK(sizes_of({"contain", kGame, kGame, {400, 400}}, {400, 400}, {800, 1200}) ==
          "source 800x900, cells 320x240, shown 800x900, layers 400x300");
}

TEST_CASE("chain geometry: an effect that crops sees the whole source") {
    // The crop leaves 160x120. Covering 600x600 enlarges it 5 times, and keeps 120 columns.
    const Shape middle{{160, 120}, {160, 120}};
    CHECK(sizes_of({"cover", kGame, middle, {240, 240}}, {600, 600}, {600, 600}) ==
          "source 1600x1200, cells 120x120, shown 600x600, layers 640x480, crops last");
}

TEST_CASE("chain geometry: a source that would exceed the size limit keeps its own size") {
    // Enlarged 500 times, the whole source would be 160,000 pixels wide.
    const Shape speck{{2, 2}, {2, 2}};
    CHECK(sizes_of({"contain", kGame, speck, {2, 2}}, {1000, 1000}, {1000, 1000}) ==
          "source 320x240, cells 2x2, shown 1000x1000, layers 320x240, crops last");
}

}  // namespace retrofx::test
