#include <array>
#include <numbers>
#include <vector>

#include "base/hash.h"
#include "geom/coverage.h"
#include "geom/shadow.h"
#include "geom/tiled.h"
#include "geom/world.h"
#include "json/parse.h"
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

std::vector<Outline> read_layers(const std::string& layers,
                                 const std::vector<std::string>& wanted = {}) {
    return geom::read_tiled_map(json::parse(R"({"layers": [)" + layers + "]}", {"level.tmj"}),
                                wanted);
}

std::vector<Outline> read_objects(const std::string& objects) {
    return read_layers("{\"type\": \"objectgroup\", \"objects\": [\n" + objects + "]}");
}

void check_points(const Outline& outline, const std::vector<Vec2>& expected) {
    REQUIRE(outline.points.size() == expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i)
        CHECK(length(outline.points[i] - expected[i]) < 1e-9);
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

TEST_CASE("a Tiled object turns about its own corner, and markers are no occluders") {
    const std::vector<Outline> outlines = read_objects(R"(
        {"x": 10, "y": 20, "width": 4, "height": 2, "rotation": 90},
        {"x": 1, "y": 2, "polygon": [{"x": 0, "y": 0}, {"x": 5, "y": 0}, {"x": 0, "y": -3}]},
        {"x": 1, "y": 2, "rotation": 180, "polyline": [{"x": 0, "y": 0}, {"x": 5, "y": 1}]},
        {"x": 3, "y": 3, "point": true}, {"width": 9, "height": 9, "visible": false},
        {"width": 9, "height": 9, "gid": 4}, {"width": 9, "height": 9, "text": {}})");
    REQUIRE(outlines.size() == 3);
    check_points(outlines[0], {{10, 20}, {10, 24}, {8, 24}, {8, 20}});
    check_points(outlines[1], {{1, 2}, {6, 2}, {1, -1}});
    check_points(outlines[2], {{1, 2}, {-4, 1}});
    CHECK(outlines[1].is_closed);
    CHECK_FALSE(outlines[2].is_closed);
}

TEST_CASE("a Tiled ellipse fills its rectangle") {
    const Outline ellipse =
        read_objects(R"({"x": 10, "y": 20, "width": 80, "height": 40, "ellipse": true})").at(0);
    for (int degrees = 0; degrees < 360; degrees += 7) {
        const Vec2 arm = rotated({1, 0}, degrees * std::numbers::pi / 180) * Vec2{40, 20};
        CHECK(ellipse.contains(Vec2{50, 40} + arm * 0.995));
        CHECK_FALSE(ellipse.contains(Vec2{50, 40} + arm * 1.001));
    }
}

TEST_CASE("a Tiled capsule is all that lies within its radius of a line") {
    const Outline capsule =
        read_objects(R"({"x": 10, "y": 20, "width": 80, "height": 40, "capsule": true})").at(0);
    for (int degrees = 0; degrees < 360; degrees += 7) {
        const Vec2 arm = rotated({20, 0}, degrees * std::numbers::pi / 180);
        const Vec2 end{arm.x < 0 ? 30.0 : 70.0, 40};
        CHECK(capsule.contains(end + arm * 0.995));
        CHECK_FALSE(capsule.contains(end + arm * 1.001));
    }
}

TEST_CASE(
    "Tiled's offsets add up through groups, and a layer that is named counts even if hidden") {
    const std::string layers = R"(
        {"type": "tilelayer", "name": "ground"},
        {"type": "group", "name": "cave", "offsetx": 100, "layers": [
            {"type": "objectgroup", "name": "rock", "offsetx": 10, "offsety": 5,
             "objects": [{"x": 1, "width": 1, "height": 1}]},
            {"type": "objectgroup", "name": "secret", "visible": false,
             "objects": [{"x": 2, "width": 1, "height": 1}]}]},
        {"type": "objectgroup", "name": "doors", "objects": [{"x": 3, "width": 1, "height": 1}]})";
    const auto corners = [&](const std::vector<std::string>& wanted) {
        Outline found;
        for (const Outline& outline : read_layers(layers, wanted))
            found.points.push_back(outline.points[0]);
        return found;
    };
    check_points(corners({}), {{111, 5}, {3, 0}});
    check_points(corners({"cave"}), {{111, 5}});
    check_points(corners({"secret", "doors"}), {{102, 0}, {3, 0}});
    CHECK_THROWS_WITH(corners({"rocks"}), has(R"(did you mean "rock")"));
}

TEST_CASE("a broken Tiled map is refused with its file and place") {
    CHECK_THROWS_WITH(read_objects(R"({"x": "far"})"),
                      has(R"(level.tmj:2:7: "x" must be a number)"));
    CHECK_THROWS_WITH(read_objects(R"({"polygon": [{"x": 1}]})"),
                      has("level.tmj:2:14: a point needs"));
    CHECK_THROWS_WITH(read_objects(R"({"template": "rock.tj"})"), has("Detach templates"));
    CHECK_THROWS_WITH(
        geom::read_tiled_map(json::parse(R"({"orientation": "oblique"})", {"level.tmj"}), {}),
        has("level.tmj:1:17: an oblique map"));
    CHECK_THROWS_WITH(read_layers(R"({"type": "group"})"),
                      has(R"(level.tmj:1:13: a Tiled map has "layers")"));
}

}  // namespace retrofx::test
