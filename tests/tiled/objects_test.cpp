#include <numbers>

#include "io/pending_file.h"
#include "support/catch.h"
#include "support/scratch.h"
#include "tiled/walls.h"

namespace retrofx::test {
namespace {

using geom::Outline;

std::vector<Outline> read_layers(const std::string& layers,
                                 const std::vector<std::string>& wanted = {}) {
    const Scratch scratch;
    write_file("level.tmj", R"({"layers": [)" + layers + "]}");
    return tiled::Walls(tiled::read_map("level.tmj", wanted, tiled::Purpose::Occluders), {})
        .take_loose();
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

TEST_CASE("a Tiled object turns about its own corner, and markers are no occluders") {
    const std::vector<Outline> outlines = read_objects(R"(
        {"x": 10, "y": 20, "width": 4, "height": 2, "rotation": 90},
        {"x": 1, "y": 2, "polygon": [{"x": 0, "y": 0}, {"x": 5, "y": 0}, {"x": 0, "y": -3}]},
        {"x": 1, "y": 2, "rotation": 180, "polyline": [{"x": 0, "y": 0}, {"x": 5, "y": 1}]},
        {"x": 3, "y": 3, "point": true}, {"width": 9, "height": 9, "visible": false},
        {"width": 9, "height": 9, "text": {}})");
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

TEST_CASE("a broken Tiled object is refused with its file and place") {
    CHECK_THROWS_WITH(read_objects(R"({"x": "far"})"),
                      has(R"(level.tmj:2:7: "x" must be a number)"));
    CHECK_THROWS_WITH(read_objects(R"({"polygon": [{"x": 1}]})"),
                      has("level.tmj:2:14: a point needs"));
    CHECK_THROWS_WITH(read_objects(R"({"template": "rock.tj"})"),
                      has(R"(level.tmj:2:14: cannot read "rock.tj")"));
}

}  // namespace retrofx::test
