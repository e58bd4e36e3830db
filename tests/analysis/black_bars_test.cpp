#include "analysis/black_bars.h"

#include <string>

#include "pictures.h"
#include "support/catch.h"

namespace retrofx::test {
namespace {

constexpr Size kFrame{200, 120};

template <typename... Images>
std::string content_of(Images... images) {
    const auto content = analysis::find_content(samples_of(std::move(images)...));
    return content ? to_string(*content) : "none";
}

TEST_CASE("bars are found on any side, at either black level, and under noise") {
    const Image picture = speckles({150, 90});
    CHECK(content_of(pasted(flat(kFrame, 0), picture, {7, 11})) == "7,11,150,90");
    CHECK(content_of(pasted(flat(kFrame, 0), picture, {0, 30})) == "0,30,150,90");
    CHECK(content_of(pasted(flat(kFrame, 16), picture, {25, 15})) == "25,15,150,90");
    CHECK(content_of(pasted(speckles(kFrame, 2, 0, 3), picture, {25, 15})) == "25,15,150,90");
}

TEST_CASE("ringing beside the picture is part of the bar") {
    const Image ringing = pasted(flat(kFrame, 0), speckles({158, 120}, 2, 0, 12), {21, 0});
    CHECK(content_of(pasted(ringing, speckles({150, 120}), {25, 0})) == "25,0,150,120");
}

TEST_CASE("a dim picture and a fade keep their size") {
    const auto boxed = [](int low, int high) {
        return pasted(flat(kFrame, 0), speckles({150, 120}, 1, low, high), {25, 0});
    };
    CHECK(content_of(boxed(6, 12)) == "25,0,150,120");
    CHECK(content_of(boxed(0, 1), boxed(30, 90), boxed(0, 1)) == "25,0,150,120");
    CHECK(content_of(pasted(flat(kFrame, 9), speckles({150, 90}), {25, 15})) == "0,0,200,120");
}

TEST_CASE("a black playfield, a vignette and a logo have no bars") {
    const Image ship = speckles({9, 9});
    CHECK(content_of(pasted(pasted(flat(kFrame, 0), ship, {20, 10}), ship, {150, 90})) ==
          "0,0,200,120");
    CHECK(content_of(painted(kFrame, [](int x, int y) {
              return 200 - 4 * std::hypot(x - 100, y - 60);
          })) == "0,0,200,120");
    CHECK(content_of(pasted(flat(kFrame, 0), speckles({40, 20}), {80, 50})) == "0,0,200,120");
}

TEST_CASE("a picture that is dark at one side is taken to be centred") {
    CHECK(content_of(pasted(flat(kFrame, 0),
                            painted({150, 120}, [](int x, int) { return 110 - x; }), {25, 0})) ==
          "25,0,150,120");
}

TEST_CASE("black samples have no content") {
    CHECK(content_of() == "none");
    CHECK(content_of(flat(kFrame, 0), flat(kFrame, 1)) == "none");
    CHECK(content_of(flat({1, 1}, 0)) == "none");
    CHECK(content_of(flat({1, 1}, 200)) == "0,0,1,1");
}

}  // namespace
}  // namespace retrofx::test
