#include <array>
#include <numbers>
#include <vector>

#include "base/hash.h"
#include "geom/border.h"
#include "geom/coverage.h"
#include "geom/shadow.h"
#include "geom/world.h"
#include "support/catch.h"

namespace retrofx::test {
namespace {

using geom::Box;
using geom::Outline;

Vec2 scattered(int seed, int index, double side) {
    const auto share = [&](int axis) {
        return static_cast<double>(hash(seed, index, axis) % 100000) / 1e5;
    };
    return Vec2{share(0) - 0.5, share(1) - 0.5} * side;
}

}  // namespace

TEST_CASE("a mask holds the samples that are inside one triangle and outside another") {
    constexpr std::array<Vec2, 4> kPoints{
        {{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}}};
    for (const int width : {128, 150}) {
        const Size size{width, 20};
        // No sample is exactly on an edge, where the two rules may differ.
        const Outline added{{{-30, 1.25}, {190.5, 4}, {70.8125, 27}}};
        const Outline removed{{{60.5, -3}, {131, 9.25}, {64, 15.5}}};
        geom::Coverage coverage(size);
        coverage.add(added.points);
        coverage.remove(removed.points);
        std::vector<unsigned> found(size.area());
        coverage.drain([&](const geom::Span& span) {
            for (int i = 0; i < span.length; ++i)
                found.at(span.start.y * width + span.start.x + i) += span.samples;
        });

        std::vector<unsigned> expected(size.area());
        for (int i = 0; i < size.area(); ++i) {
            for (std::size_t k = 0; k < kPoints.size(); ++k) {
                const Vec2 at = to_vec2({i % width, i / width}) + kPoints[k];
                if (added.contains(at) && !removed.contains(at)) expected[i] |= 1U << k;
            }
        }
        CHECK(found == expected);
        coverage.drain([](const geom::Span&) { FAIL("the mask was not emptied"); });
    }
}

TEST_CASE("triangles that meet on pixel centres cover each pixel once") {
    const Vec2 hub{4.5, 4.5};
    const std::array<Vec2, 5> rim{{{0, 0}, {4.5, 0}, {9, 0}, {9, 9}, {0, 9}}};
    geom::Triangles fan;
    for (std::size_t i = 0; i < rim.size(); ++i)
        fan.insert(fan.end(), {hub, rim[i], rim[(i + 1) % rim.size()]});
    std::vector<int> visits(81);
    geom::scan_centres(fan, {9, 9}, [&](const geom::Span& span) {
        for (int i = 0; i < span.length; ++i) ++visits.at(span.start.y * 9 + span.start.x + i);
    });
    CHECK(visits == std::vector<int>(81, 1));
}

TEST_CASE("the tree finds what a search of every box does, and looks at few of them") {
    std::vector<Box> boxes(20000);
    for (int i = 0; i < std::ssize(boxes); ++i) {
        boxes[i] =
            geom::Edge{scattered(1, i, 1e4), scattered(1, i, 1e4) + scattered(2, i, 80)}.bounds();
    }
    const geom::BoxTree tree(boxes);
    const Box window{{100, -300}, {700, 100}};
    std::vector<std::size_t> expected;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (boxes[i].meets(window)) expected.push_back(i);
    }
    int looks = 0;
    CHECK(tree.find([&](const Box& box) {
        ++looks;
        return box.meets(window);
    }) == expected);
    CHECK(expected.size() > 20);
    CHECK(looks < 600);
}

TEST_CASE("culling keeps every edge whose shadow reaches the picture, and few others") {
    const geom::View view{.centre = {30, -20}, .size = {200, 100}};
    int shading = 0;
    int kept = 0;
    for (int i = 0; i < 5000; ++i) {
        const Vec2 viewer = scattered(3, i, 900);
        const geom::Edge edge{scattered(4, i, 900), scattered(4, i, 900) + scattered(5, i, 60)};
        geom::Triangles triangles;
        geom::append_shadow(edge, viewer, view, triangles);
        const bool is_kept = geom::can_shade(edge.bounds(), viewer, view.bounds());
        REQUIRE((is_kept || triangles.empty()));
        shading += triangles.empty() ? 0 : 1;
        kept += is_kept ? 1 : 0;
    }
    CHECK(shading > 100);
    CHECK(kept < shading * 5 / 4);
}

TEST_CASE("a viewer who slides along a slanting wall is never behind it") {
    const geom::Edge wall{{99000.1, 70000.3}, {99310.7, 70170.9}};
    geom::Triangles triangles;
    for (int i = 1; i < 100; ++i) {
        const Vec2 viewer = wall.a + (wall.b - wall.a) * (i / 100.0);
        geom::append_shadow(wall, viewer, {.centre = viewer, .size = {64, 64}}, triangles);
    }
    CHECK(triangles.empty());
}

TEST_CASE("the border of abutting polygons has no shared edge, whichever way they wind") {
    geom::Border border;
    border.add({Box{{0, 0}, {4, 2}}.corners()});
    border.add({{{1, 2}, {1, 5}, {3, 5}, {3, 2}}});
    double perimeter = 0;
    const std::vector<geom::Edge> edges = border.edges_in({{-9, -9}, {9, 9}});
    for (const auto& [a, b] : edges) perimeter += length(b - a);
    CHECK(edges.size() == 8);
    CHECK(perimeter == 18);
}

}  // namespace retrofx::test
