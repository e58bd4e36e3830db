#include "gif/exact_colors.h"

#include <set>

#include "base/hash.h"
#include "gif/clips.h"

namespace retrofx::gif {
namespace {

TEST_CASE("a colour histogram follows colours as they come and go, through the limit and back") {
    constexpr std::size_t kMax = 6;
    constexpr Size kNarrow{3, 70};
    Image picture = Image::cleared(kNarrow);
    ExactColorTracker color_tracker(kNarrow, kMax);
    std::set<bool> outcomes;
    for (int step = 0; step < 300; ++step) {
        const int top = static_cast<int>(hash(Seed{1}, step) % kNarrow.height);
        const int rows = 1 + static_cast<int>(hash(Seed{2}, step) % 30);
        const Bounds moved{0, top, kNarrow.width, std::min(top + rows, kNarrow.height)};
        std::fill(picture.row<Pixel>(moved.top), picture.row<Pixel>(moved.bottom),
                  rgb(step % 256, 0, 0));

        std::set<Pixel> shown(pixels_of(picture).begin(), pixels_of(picture).end());
        shown.erase(kTransparent);
        const auto counted = color_tracker.colors_of(picture, moved);
        REQUIRE(counted.has_value() == (shown.size() <= kMax));
        if (counted) REQUIRE(*counted == Pixels(shown.begin(), shown.end()));
        outcomes.insert(counted.has_value());
    }
    CHECK(outcomes.size() == 2);
}

TEST_CASE("a census does not read again what is said to have held still") {
    ExactColorTracker color_tracker(kSize, 8);
    color_tracker.colors_of(*painted([](int, int) { return kBlack; }), Bounds::all_of(kSize));
    const ImagePtr busy_below = painted([](int x, int y) { return y > 50 ? sky(x, y) : kBlack; });
    CHECK(color_tracker.colors_of(*busy_below, {0, 0, 9, 9}) == Pixels{kBlack});
}

}  // namespace
}  // namespace retrofx::gif
