// `vision` against ray casting, and `shapes` against distances, both worked out on the CPU.

#include <algorithm>
#include <functional>
#include <numbers>

#include <fmt/format.h>

#include "base/hash.h"
#include "io/pending_file.h"
#include "preset/composition.h"
#include "render/frame_scheduler.h"
#include "support/render/render.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

using Points = std::vector<Vec2>;
using Region = std::function<bool(Vec2)>;

constexpr Size kSize{96, 64};
constexpr Vec2 kCentre{48, 32};

std::string to_json(Vec2 point) {
    return fmt::format("[{}, {}]", point.x, point.y);
}

std::string to_json(const Points& points) {
    std::string text = "[";
    for (const Vec2 point : points) text += to_json(point) + ',';
    return text + ']';
}

Points box(Vec2 low, Vec2 high) {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

bool cross_over(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
           cross(d - c, a - c) * cross(d - c, b - c) < 0;
}

int crossings(const Points& points, bool is_closed, Vec2 from, Vec2 to) {
    int count = 0;
    for (std::size_t i = is_closed ? 0 : 1; i < points.size(); ++i) {
        count += cross_over(points[(i + points.size() - 1) % points.size()], points[i], from, to)
                     ? 1
                     : 0;
    }
    return count;
}

bool is_inside(const Points& polygon, Vec2 point) {
    return crossings(polygon, true, point, point + Vec2{1e6, 314159.265}) % 2 == 1;
}

struct Level {
    Vec2 viewer;
    std::vector<Points> polygons;
    std::vector<Points> walls;
    bool hides_occluders = true;

    bool sees(Vec2 point) const {
        if (std::ranges::any_of(polygons,
                                [&](const Points& each) { return is_inside(each, point); })) {
            return !hides_occluders;
        }
        const auto blocks = [&](bool is_closed) {
            return [=, this](const Points& each) {
                return crossings(each, is_closed, viewer, point) > 0;
            };
        };
        return std::ranges::none_of(polygons, blocks(true)) &&
               std::ranges::none_of(walls, blocks(false));
    }

    std::string keys() const {
        std::string list;
        for (const Points& polygon : polygons) list += to_json(polygon) + ',';
        for (const Points& wall : walls) list += R"({"wall": )" + to_json(wall) + "},";
        return fmt::format(R"("viewer": {}, "hide_occluders": {}, "occluders": [{}])",
                           to_json(viewer), hides_occluders, list);
    }
};

/// With the camera's keys.
std::string preset_of(const std::string& source, const std::string& effects,
                      const std::string& camera) {
    return fmt::format(R"({{"size": [96, 64], "camera": {{{}}}, "source": {}, "effects": [{}]}})",
                       camera, source, effects);
}

std::string vision(const std::string& keys, const std::string& camera = "") {
    return preset_of(R"({"type": "color", "color": "white"})",
                     R"({"type": "vision", )" + keys + '}', camera);
}

std::string shapes(const std::string& list, const std::string& camera = "") {
    return preset_of(R"({"type": "shapes", "background": "black", "shapes": [)" + list + "]}", "",
                     camera);
}

/// Red is the share of each pixel that lies in the region, and exactly 0 or 1 away from its edge.
void check_shows(const Pixels& pixels, const Region& region, Vec2 centre = kCentre,
                 double zoom = 1) {
    int wrong = 0;
    double error = 0;
    for (int y = 0; y < kSize.height; ++y) {
        for (int x = 0; x < kSize.width; ++x) {
            const auto share = [&](double side) {
                double sum = 0;
                for (int i = 0; i < 21; ++i) {
                    const Vec2 within =
                        Vec2{(i + 0.5) / 21 - 0.5, (i * 13 % 21 + 0.51) / 21 - 0.5} * side;
                    sum += region(centre + (Vec2{x + 0.5, y + 0.5} + within - kCentre) * (1 / zoom))
                               ? 1
                               : 0;
                }
                return sum / 21;
            };
            const double expected = share(1);
            const double miss = std::abs(pixels.at(x, y).r - expected);
            error += pixels.at(x, y).r - expected;
            const bool is_flat = expected == std::round(expected);
            wrong += miss > 0.45 || (is_flat && miss > 0 && share(1.8) == expected) ? 1 : 0;
        }
    }
    CHECK(wrong == 0);
    CHECK(std::abs(error) < 15);
}

void check_level(const Level& level, Vec2 centre = kCentre, double zoom = 1) {
    CAPTURE(level.viewer.x, level.viewer.y, level.hides_occluders);
    const std::string camera = fmt::format(R"("position": {}, "zoom": {})", to_json(centre), zoom);
    check_shows(
        render(vision(level.keys(), camera)), [&](Vec2 point) { return level.sees(point); }, centre,
        zoom);
}

Level yard(Vec2 viewer) {
    return {viewer,
            {box({60, 10}, {70, 40}),
             {{10, 10}, {30, 14}, {20, 18}, {26, 28}, {8, 24}},
             {{78, 20}, {90, 24}, {80, 34}}},
            {{{20, 50}, {40, 58}, {52, 46}}}};
}

double distance_to(Vec2 a, Vec2 b, Vec2 point) {
    return length(a + (b - a) * std::clamp(dot(point - a, b - a) / dot(b - a, b - a), 0.0, 1.0) -
                  point);
}

}  // namespace

TEST_CASE("vision agrees with ray casting wherever the viewer is") {
    const Points viewers{
        {44.3, 30.2},      // In the open.
        {59.9999, 25},     // All but touching.
        {60, 25},          // On an edge.
        {60, 40},          // On a vertex.
        {20, 18},          // In a notch.
        {60, 55},          // On an edge's line.
        {30, 54},          // On an open wall.
        {65, 20},          // Inside.
        {-30, -12},        // Off screen.
        {-90000, 20000.5}  // Far off.
    };
    for (const Vec2 viewer : viewers) {
        Level level = yard(viewer);
        check_level(level);
        level.hides_occluders = false;
        check_level(level);
    }
}

TEST_CASE("vision is as exact far from the origin, with long walls and a zoom") {
    const Vec2 far{99000.25, -73000.5};
    Level level = yard({44.3, 30.2});
    level.walls.push_back({{-50000, 3000}, {50000, -2992}});
    level.viewer = level.viewer + far;
    for (auto* list : {&level.polygons, &level.walls}) {
        for (Points& points : *list) {
            for (Vec2& point : points) point = point + far;
        }
    }
    check_level(level, far + kCentre);
    check_level(level, far + Vec2{58, 38}, 40);
    check_level(level, far, 0.5);
}

TEST_CASE("an occluder off screen shades the picture from a viewer beyond it") {
    check_level({{-400, 30}, {box({-300, 29}, {-290, 33})}});
}

TEST_CASE("no light leaks between the quads of a jagged wall") {
    Points ring;
    for (int i = 0; i < 500; ++i) {
        ring.push_back(kCentre + rotated({10.0 + static_cast<double>(hash(1, i) % 50) / 10, 0},
                                         i * std::numbers::pi / 250));
    }
    ring.push_back(ring.front());
    const Pixels pixels = render(vision(Level{kCentre, {}, {ring}}.keys()));
    double leaked = 0;
    for (int y = 0; y < kSize.height; ++y) {
        for (int x = 0; x < kSize.width; ++x) {
            if (length(Vec2{x + 0.5, y + 0.5} - kCentre) > 16) leaked += pixels.at(x, y).r;
        }
    }
    CHECK(leaked == 0);
    CHECK(pixels.at(50, 30).r == 1);
}

TEST_CASE("an animated occluder casts its shadow from its current position") {
    const Pixels pixels =
        render(vision(R"("viewer": [20, 30], "occluders": {"wall": [[0, 0], [10, 0]],
        "position": ["40 + 10 * t", 20], "rotation": "90 * t", "scale": 2})"),
               30);
    const Level level{{20, 30}, {}, {{{50, 20}, {50, 40}}}};
    check_shows(pixels, [&](Vec2 point) { return level.sees(point); });
}

TEST_CASE("a radius and a cone limit sight, in world pixels") {
    const Pixels pixels = render(vision(R"("viewer": [40, 28], "radius": 14, "falloff": 0,
        "cone": {"angle": 90, "direction": 45})",
                                        R"("position": [48, 32], "zoom": 2)"));
    check_shows(
        pixels,
        [](Vec2 at) {
            return at.x > 40 && at.y > 28 && length(at - Vec2{40, 28}) < 14;
        },
        kCentre, 2);
}

TEST_CASE("sight fades over the falloff, and a translucent hidden_color dims") {
    const Pixels pixels =
        render(vision(R"("viewer": [0.5, 0.5], "radius": 80, "hidden_color": [0, 0, 1, 0.5])"));
    CHECK(pixels.at(39, 0) == kWhite);
    CHECK(pixels.at(60, 0).r == Approx(0.75).margin(2 * kStep));
    CHECK(pixels.at(81, 0).r == Approx(0.5).margin(kStep));
    CHECK(pixels.at(81, 0).b == 1);
}

TEST_CASE("softness spreads a shadow's edge as a Gaussian does") {
    const Pixels pixels = render(vision(
        R"("viewer": [10, 32], "softness": 8, "occluders": {"wall": [[48, -99], [48, 199]]})"));
    for (int x = 30; x < 66; ++x) {
        CHECK(pixels.at(x, 32).r ==
              Approx(std::erfc((x + 0.5 - 48) / (4 * std::numbers::sqrt2)) / 2).margin(0.02));
    }
}

TEST_CASE("the light method has one depth a sector, and nears ray casting as they narrow") {
    const Level level = yard({44.3, 30.2});
    const std::string keys = level.keys() + R"(, "method": "light", "radius": 500, "resolution": )";
    check_shows(render(vision(keys + "16384")), [&](Vec2 point) { return level.sees(point); });

    constexpr double kSector = std::numbers::pi / 8;
    check_shows(render(vision(keys + "16")), [&](Vec2 point) {
        const Vec2 arm = point - level.viewer;
        const Vec2 middle =
            rotated({1, 0}, (std::floor(std::atan2(arm.y, arm.x) / kSector) + 0.5) * kSector);
        return level.sees(level.viewer + middle * dot(arm, middle));
    });
}

TEST_CASE("shadows are drawn again only in frames in which they change") {
    const preset::Composition composition =
        compose(vision(R"("occluders": [[[60, 10], [70, 10], [70, 40]]],
        "viewer": {"keys": [[1, [10, 10]], [2, [20, 40]]]})"));
    render::FrameScheduler scheduler(composition.scene.graph, {composition.picture},
                                     graph::Fusing::On);
    CHECK_FALSE(scheduler.schedule(0).commands.empty());
    CHECK(scheduler.schedule(1).commands.empty());
    CHECK_FALSE(scheduler.schedule(40).commands.empty());
}

TEST_CASE_METHOD(Scratch, "vision and shapes read one Tiled map") {
    write_file("level.tmj", R"({"layers": [
        {"type": "objectgroup", "name": "solid", "objects": [{"x": 60, "y": 10, "width": 10, "height": 30}]},
        {"type": "objectgroup", "name": "doors", "objects": [{"x": 5, "y": 5, "width": 9, "height": 9}]}]})");
    const std::string occluders = R"("occluders": {"map": "level.tmj", "layers": ["solid"]})";
    const Level level{kCentre, {box({60, 10}, {70, 40})}};
    check_shows(render(vision(occluders)), [&](Vec2 point) { return level.sees(point); });
    check_shows(render(shapes(R"({"type": "occluders", )" + occluders + '}')),
                [&](Vec2 point) { return is_inside(level.polygons[0], point); });
}

TEST_CASE_METHOD(Scratch,
                 "a bad occluder is refused with its place, and a buried viewer gets a warning") {
    write_file("bad.tmj", "{\"layers\": [\n  7]}");
    CHECK_THROWS_WITH(compose(vision(R"("occluders": "bad.tmj")")), has("bad.tmj:2:3"));
    CHECK_THROWS_WITH(compose(vision(R"("occluders": [[[0, 0], [1, 1]]])")), has("three or more"));
    CHECK_THROWS_WITH(compose(vision(R"("occluders": [[[0, 0], [1, 1], ["t", 2]]])")),
                      has("points that move"));
    CHECK_THROWS_WITH(compose(vision(R"("occluders": [{}])")), has("needs one of"));
    CHECK_THROWS_WITH(compose(vision(R"("occluders": [[0, 0], [1, 1], [0, 2]])")),
                      has("this is a point"));
    CHECK_THAT(warnings_for(vision(yard({65, 20}).keys())).at(0), has("inside an occluder"));
    CHECK(warnings_for(vision(yard({40, 20}).keys())).empty());
}

TEST_CASE("vision must precede a crop, which would misalign its shadows") {
    const std::string crop = R"({"type": "crop", "left": 8})";
    const std::string sight = R"({"type": "vision"})";
    CHECK_NOTHROW(compose(chain(R"({"type": "shapes"})", sight + ", " + crop)));
    CHECK_THROWS_WITH(compose(chain(R"({"type": "shapes"})", crop + ", " + sight)),
                      has(R"(put "vision" before "crop")"));
}

TEST_CASE("shapes fills a polygon that is concave, crosses itself or leaves the picture") {
    for (const Points& polygon :
         {yard({}).polygons[1], Points{{10, 8}, {80, 55}, {85, 12}, {6, 40}},
          Points{{-50000, 20}, {40, 30.3}, {60, -9000}, {70, 70000}}}) {
        check_shows(render(shapes(R"({"type": "polygon", "points": )" + to_json(polygon) + '}')),
                    [&](Vec2 point) { return is_inside(polygon, point); });
    }
}

TEST_CASE("shapes draws circles, rings and lines under the camera") {
    const std::string camera = R"("position": [90000, 500], "zoom": 2)";
    const Vec2 centre{90000, 500};
    check_shows(
        render(
            shapes(R"({"type": "circle", "position": ["89990 + t", 503], "radius": 4, "scale": 2})",
                   camera),
            30),
        [](Vec2 point) {
            return length(point - Vec2{89991, 503}) < 8;
        },
        centre, 2);
    check_shows(
        render(shapes(
            R"({"type": "circle", "position": [90005, 500], "color": "#0000", "outline": 3})",
            camera)),
        [](Vec2 point) {
            return std::abs(length(point - Vec2{90005, 500}) - 10) < 1.5;
        },
        centre, 2);
    check_shows(
        render(shapes(
            R"({"type": "line", "points": [[0, 0], [89995, 505], [90012, 490]], "width": 4})",
            camera)),
        [](Vec2 point) {
            return std::min(distance_to({0, 0}, {89995, 505}, point),
                            distance_to({89995, 505}, {90012, 490}, point)) < 2;
        },
        centre, 2);
}

TEST_CASE("a translucent outline is no darker at its corners, and a later shape lies over it") {
    const Pixels pixels =
        render(shapes(R"({"type": "polygon", "points": [[20, 10], [70, 10], [70, 50]],
        "color": "#0000", "outline": 8, "outline_color": "#ff000080"},
        {"type": "circle", "position": [45, 10], "radius": 3, "color": "blue"})"));
    CHECK(std::ranges::max(pixels.all(), {}, &Rgba::r).r == Approx(128 * kStep));
    CHECK(pixels.at(71, 8).r == Approx(128 * kStep));
    CHECK(pixels.at(45, 10) == Rgba{0, 0, 1, 1});
}

TEST_CASE_METHOD(Scratch, "sprites keep their pixels, turned or enlarged") {
    const Pixels first = confetti({6, 4}, 1);
    const Pixels second = translucent_confetti({4, 8}, 2);
    first.save_png("first.png");
    second.save_png("second.png");
    const Pixels pixels = render(R"({"size": [96, 64], "source": {"type": "shapes", "shapes": [
        {"type": "sprite", "path": "first.png", "position": [20, 20], "scale": 3},
        {"type": "sprite", "path": "second.png", "position": [60, 40], "rotation": 90}]}})");
    const Pixels expected = Pixels::of(kSize, [&](int x, int y) {
        if (x >= 11 && x < 29 && y >= 14 && y < 26) return first.at((x - 11) / 3, (y - 14) / 3);
        return x >= 56 && x < 64 && y >= 38 && y < 42 ? second.at(y - 38, 63 - x) : kClear;
    });
    CHECK_THAT(pixels, MatchesImage(expected, {.worst = 2.5 * kStep}));
}

TEST_CASE("a wall is lit to its depth, and only on the side that is seen") {
    const Pixels drawn = render_effect(R"({"type": "vision", "viewer": [10, 32], "wall_depth": 6,
        "occluders": [[[40, 10], [70, 10], [70, 54], [40, 54]]]})",
                                       Pixels(kSize, kWhite));
    CHECK(drawn.at(44, 32) == kWhite);
    CHECK(drawn.at(48, 32) == kBlack);
    CHECK(drawn.at(68, 32) == kBlack);
}

TEST_CASE("what has been seen stays dim, and what has not stays hidden") {
    const std::string effect =
        R"({"type": "vision", "viewer": ["12 + 40 * t", 32], "radius": 10, "falloff": 0, "memory": 0.4})";
    const std::vector<Pixels> frames = render_effect_clip(effect, Pixels(kSize, kWhite), {0, 31});
    CHECK(frames[30].at(52, 32) == kWhite);
    CHECK(frames[30].at(12, 32).g == Approx(0.4).margin(kStep));
    CHECK(frames[30].at(85, 32) == kBlack);
    CHECK(render_effect(effect, Pixels(kSize, kWhite), 30) == frames[30]);
}

}  // namespace retrofx::test
