#include <cmath>

#include "support/render/render.h"

namespace retrofx::test {

TEST_CASE("the image matcher holds both of its limits, and names the worst pixel") {
    const Pixels expected({5, 3}, grey(0.5));
    Pixels actual = expected;
    actual.at(3, 1).g += 4 * kStep;

    const MatchesImage matcher(expected, {.worst = 3 * kStep});
    CHECK_FALSE(matcher.match(actual));
    CHECK_THAT(matcher.describe(), has("(3, 1)"));
    // One error of 4 among 60 numbers has an rms of 0.516.
    CHECK(MatchesImage(expected, {.worst = 5 * kStep, .rms = 0.52 * kStep}).match(actual));
    CHECK_FALSE(MatchesImage(expected, {.worst = 5 * kStep, .rms = 0.51 * kStep}).match(actual));

    actual.at(0, 0).r = std::nan("");
    CHECK_FALSE(MatchesImage(expected, {.worst = 1}).match(actual));
    CHECK_FALSE(MatchesImage(expected, {.worst = 1}).match(Pixels({3, 5}, grey(0.5))));
}

TEST_CASE("an empty chain returns a PNG's pixels exactly, even under transparency") {
    Pixels input = translucent_confetti({7, 5});
    input.at(2, 1) = {1, 0, 1, 0};
    CHECK(render_effect("", input) == input);
}

}  // namespace retrofx::test
