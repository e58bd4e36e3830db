// Error diffusion, and palettes that are fitted to the footage.

#include <algorithm>
#include <cmath>

#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

constexpr const char* kDiffusion =
    R"({"type": "dither", "pattern": "diffusion", "colors": ["black", "white"], "match": "lightness"})";

}  // namespace

TEST_CASE("diffusion uses only the palette, and as much white as an ordered pattern does") {
    const Pixels input({64, 64}, grey(GENERATE(0.15, 0.4, 0.8)));
    const Pixels diffused = render_effect(kDiffusion, input);
    CHECK(std::ranges::count(diffused.all(), kBlack) + std::ranges::count(diffused.all(), kWhite) ==
          4096);
    const Pixels ordered =
        render_effect(kDiffusion, input, 0, {.sets = {"dither.pattern=bayer16"}});
    CHECK(std::abs(diffused.mean().g - ordered.mean().g) < 0.02);
}

TEST_CASE("with diffusion, a change in one place leaves the dots elsewhere as they were") {
    Pixels input = ramps({64, 64});
    const Pixels before = render_effect(kDiffusion, input);
    for (int i = 0; i < 64; ++i) input.at(i % 8, i / 8) = kWhite;
    const Pixels after = render_effect(kDiffusion, input);
    CHECK_FALSE(after == before);
    CHECK(after.cropped({16, 0}, {48, 64}) == before.cropped({16, 0}, {48, 64}));
    CHECK(after.cropped({0, 16}, {64, 48}) == before.cropped({0, 16}, {64, 48}));
}

TEST_CASE_METHOD(Scratch,
                 "an automatic palette has the colours of the whole clip, in any part of it") {
    const Pixels first = confetti({2, 1}, 1).enlarged(16);
    const Pixels second = confetti({2, 1}, 2).enlarged(16);
    for (int i = 0; i < 10; ++i)
        (i < 5 ? first : second).save_png("frames/" + std::to_string(i) + ".png");
    const std::string preset =
        chain(R"("frames")", R"({"type": "palette", "colors": "auto", "count": 4})");
    CHECK_THAT(render(preset, 0), MatchesImage(first));
    CHECK_THAT(render(preset, 9), MatchesImage(second));

    const Pixels single = render(preset, 0, {.sets = {"palette.count=1"}});
    CHECK(single == Pixels(first.size(), single.at(0, 0)));
    CHECK(render(preset, 9, {.sets = {"palette.count=1"}}) == single);
    CHECK_THROWS_WITH(
        compose(chain(R"({"type": "color"})", R"({"type": "palette", "colors": "auto"})")),
        has("name a palette"));
}

}  // namespace retrofx::test
