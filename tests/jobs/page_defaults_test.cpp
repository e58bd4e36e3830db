#include "jobs/render/page_defaults.h"

#include <algorithm>
#include <array>

#include "support/catch.h"

namespace retrofx::test {

TEST_CASE("a page's size suits the grid") {
    // The preset's size, its grid, and the page's size.
    const std::array<Size, 3> cases[] = {
        {{{1920, 1080}, {320, 180}, {960, 540}}},   {{{1600, 1000}, {320, 200}, {960, 600}}},
        {{{1920, 1080}, {640, 360}, {640, 360}}},   {{{1536, 864}, {512, 288}, {1024, 576}}},
        {{{1440, 1080}, {320, 200}, {800, 600}}},   {{{1120, 1008}, {160, 144}, {800, 720}}},
        {{{1920, 1080}, {1920, 1080}, {960, 540}}}, {{{1600, 900}, {1600, 900}, {800, 450}}},
        {{{1280, 720}, {1280, 720}, {960, 540}}},   {{{1080, 1920}, {1080, 1920}, {540, 960}}},
        {{{1004, 556}, {1004, 556}, {1004, 556}}},  {{{640, 400}, {320, 200}, {640, 400}}},
    };
    for (const auto& [size, grid, page] : cases) {
        CAPTURE(to_string(size), to_string(grid));
        CHECK(to_string(jobs::page_size(size, grid)) == to_string(page));
    }
}

TEST_CASE("a page's size is never larger, or empty, whatever the shape") {
    const int width = GENERATE(1, 7, 961, 1025, 2556, 16000);
    const int height = GENERATE(1, 3, 541, 1179, 9000);
    const int cell = GENERATE(1, 2, 5);
    const Size page =
        jobs::page_size({width, height}, {std::max(width / cell, 1), std::max(height / cell, 1)});
    CAPTURE(width, height, cell, to_string(page));
    CHECK(std::min(page.width, page.height) >= 1);
    CHECK(page.width <= std::min(width, 1024));
    CHECK(page.height <= std::min(height, 1024));
}

}  // namespace retrofx::test
