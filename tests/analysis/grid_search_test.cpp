#include "analysis/grid_search.h"

#include <string>

#include "pictures.h"
#include "support/catch.h"

namespace retrofx::test {
namespace {

constexpr Size kArt{80, 60};

template <typename... Images>
std::optional<analysis::PixelGrid> grid_of(Images... images) {
    const analysis::Samples samples = samples_of(std::move(images)...);
    return analysis::find_grid(samples, {{}, samples.front().size()});
}

template <typename... Images>
std::string cells_of(Images... images) {
    const auto grid = grid_of(std::move(images)...);
    return grid ? to_string(grid->cells) : "none";
}

TEST_CASE("a grid that fills the picture is found exactly, at any scale, filtered or not") {
    const Size size = GENERATE(Size{240, 180}, Size{320, 240}, Size{480, 360}, Size{360, 324},
                               Size{214, 161}, Size{800, 600});
    const auto enlarge = GENERATE(nearest, bilinear);
    CAPTURE(size.width, enlarge == bilinear);
    const analysis::PixelGrid found =
        grid_of(enlarge(speckles(kArt), size)).value_or(analysis::PixelGrid{});
    CHECK(found.cells == kArt);
    CHECK(found.origin == Vec2{});
    CHECK(found.pitch == Vec2{size.width / 80.0, size.height / 60.0});
}

TEST_CASE("a window's border shifts the grid, and adds no cells") {
    const int scale = GENERATE(3, 4);
    const Size size{80 * scale, 60 * scale};
    const Image window = flat({size.width + 2, size.height + 2}, 128);
    const analysis::PixelGrid found = grid_of(pasted(window, nearest(speckles(kArt), size), {1, 1}))
                                          .value_or(analysis::PixelGrid{});
    CHECK(found.cells == kArt);
    CHECK(found.origin == Vec2{1, 1});
}

TEST_CASE("tiles are not taken for the grid") {
    const Image tiles = nearest(speckles({40, 30}), {160, 120});
    const Image sprite = speckles({24, 24}, 2);
    const Image art = pasted(pasted(tiles, sprite, {13, 21}), sprite, {101, 70});
    CHECK(cells_of(nearest(art, {480, 360})) == "160x120");
    CHECK(cells_of(nearest(art, {320, 240})) == "160x120");
    CHECK(cells_of(pasted(tiles, sprite, {13, 21})) == "none");
}

TEST_CASE("native art, smooth art and faint blocks have no grid") {
    const auto waves = [](int x, int y) { return 128 + 90 * std::sin(x * x / 900.0 + y / 7.0); };
    const Image blocks = nearest(speckles({40, 30}, 1, 0, 6), {320, 240});
    CHECK(cells_of(speckles({320, 240})) == "none");
    CHECK(cells_of(painted({320, 240}, waves)) == "none");
    CHECK(cells_of(painted(
              {320, 240}, [&](int x, int y) { return waves(x, y) + blocks.row(y)[x]; })) == "none");
    CHECK(cells_of(nearest(painted({320, 240}, waves), {480, 360})) == "none");
    CHECK(cells_of(flat({320, 240}, 90)) == "none");
    CHECK(cells_of(flat({1, 1}, 90)) == "none");
}

TEST_CASE("there is no grid if some detail does not follow it") {
    const Image scene = nearest(speckles(kArt), {400, 300});
    const Image layer = nearest(speckles({80, 20}, 2), {400, 100});
    CHECK(cells_of(pasted(scene, layer, {0, 200})) == "80x60");
    CHECK(cells_of(pasted(scene, layer, {2, 200})) == "none");
    CHECK(cells_of(pasted(scene, speckles({200, 12}, 3, 0, 255), {40, 30})) == "none");
    CHECK(cells_of(pasted(scene, scene, {}), pasted(scene, scene, {}),
                   pasted(scene, scene, {2, 0})) == "none");
}

}  // namespace
}  // namespace retrofx::test
