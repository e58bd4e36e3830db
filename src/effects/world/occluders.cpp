#include "effects/world/occluders.h"

#include <algorithm>

#include <fmt/core.h>

#include "param/reader.h"

namespace retrofx::effects {
namespace {

using param::Kind;
using param::Setting;

constexpr const char* kPlainForms = "a list of three or more [x, y]";

bool is_percentage(const json::Value& part) {
    return part.is_text() && part.text().ends_with('%');
}

Vec2 measured_vertex(const json::Value& point, Size view) {
    const param::Spec spec = param::point("", std::nullopt, "").in_pixels().constant();
    param::Scope no_vars;
    return param::Reader()
        .read(spec, "a plain list's point", point, no_vars)
        .measured_in(view)
        .point();
}

/// Read straight from the JSON, since a Setting for each point would make a large world slow.
geom::Outline plain_polygon(const json::Value& list, Size view) {
    if (list.is_array() && list.items().size() == 2 && list.items()[0].is_number()) {
        list.location.fail("this is a point, where a polygon belongs; write [[[x, y], ...]]");
    }
    if (!list.is_array() || list.items().size() < 3) list.fail_expecting("a polygon", kPlainForms);
    geom::Outline outline;
    for (const json::Value& point : list.items()) {
        if (!point.is_array() || point.items().size() != 2) {
            point.fail_expecting("each point of a polygon", "[x, y]");
        }
        if (std::ranges::any_of(point.items(), is_percentage)) {
            outline.points.push_back(measured_vertex(point, view));
            continue;
        }
        for (const json::Value& part : point.items()) {
            if (part.is_text() || part.is_object()) {
                part.location.fail(
                    R"(a plain list holds only numbers; write {"polygon": [...]} for points that move)");
            }
            if (!part.is_number() || std::abs(part.number()) > param::kFar) {
                part.fail_expecting("a coordinate",
                                    fmt::format("a number from -{0} to {0}", param::kFar));
            }
        }
        outline.points.push_back({point.items()[0].number(), point.items()[1].number()});
    }
    return outline;
}

std::shared_ptr<tiled::Walls> read_walls(const Builder& builder, const Setting& path,
                                         const Setting::Children& layers,
                                         const geom::Placement& placement) {
    tiled::Map map = read_map(path, layers, tiled::Purpose::Occluders, builder.scene());
    std::vector<std::string> tile_layers;
    for (const tiled::Layer& layer : map.layers) {
        if (!layer.cells.empty()) tile_layers.push_back(layer.name);
    }
    auto walls = std::make_shared<tiled::Walls>(std::move(map), placement);
    if (!walls->is_empty()) return walls;
    const std::string advice =
        R"(; to make a tile layer solid, write {"map": FILE, "layers": [NAME]} with )";
    builder.warn(quote(path.text()) + " has no shapes in its object layers or on its tiles" +
                 (tile_layers.empty() ? "" : advice + quote_choices(tile_layers)));
    return walls;
}

}  // namespace

tiled::Map read_map(const Setting& path, const Setting::Children& layers, tiled::Purpose purpose,
                    Scene& scene) {
    std::vector<std::string> names(layers.size());
    std::ranges::transform(layers, names.begin(), &Setting::text);
    tiled::Map map =
        path.location.blame([&] { return tiled::read_map(path.path(), names, purpose); });
    if (!map.warnings.empty()) scene.warnings.push_back(map.warnings.front());
    return map;
}

geom::View view_of(const Camera& camera, Size size, FrameIndex frame) {
    return {camera.position.point_at(frame),
            ratio(size, camera.view) * camera.zoom.number_at(frame), size};
}

param::Table AnimatedPlacement::params() {
    return {
        param::point("position", Vec2{},
                     "The world position of the shape's origin, in world pixels.")
            .in_pixels(param::Unit::World),
        param::number("rotation", {0, -param::kFar, param::kFar},
                      "The clockwise rotation, in degrees."),
        param::number("scale", {1, 0, 1000}, "The scale factor; 2 doubles the size."),
    };
}

AnimatedPlacement::AnimatedPlacement(const Builder& builder, const Setting& owner)
    : position(builder.signal(owner["position"])),
      degrees(builder.signal(owner["rotation"])),
      scale(builder.signal(owner["scale"])) {}

param::Spec AnimatedOutline::points_spec(std::string name, bool is_closed, std::string help) {
    return param::list(std::move(name),
                       param::point("", std::nullopt, "").in_pixels(param::Unit::World),
                       std::move(help))
        .at_least(is_closed ? 3 : 2);
}

AnimatedOutline::AnimatedOutline(const Builder& builder, const Setting& points, bool is_closed,
                                 AnimatedPlacement placement)
    : is_closed_(is_closed), placement_(std::move(placement)) {
    for (const Setting& point : points.items()) points_.push_back(builder.signal(point));
}

bool AnimatedOutline::is_animated() const {
    return placement_.is_animated() || std::ranges::any_of(points_, &Signal::is_animated);
}

geom::Outline AnimatedOutline::at(FrameIndex frame) const {
    geom::Outline outline{.is_closed = is_closed_};
    for (const Signal& point : points_) outline.points.push_back(point.point_at(frame));
    return placement_.at(frame)(std::move(outline));
}

param::Spec Occluders::spec(std::string help) {
    const param::Table kinds{
        AnimatedOutline::points_spec("polygon", true,
                                     "A polygon's vertices, which may be animated."),
        AnimatedOutline::points_spec("wall", false,
                                     "The points of an open line, which has no inside."),
        param::path("map", "A Tiled map (.tmx or .tmj)."),
        param::list("layers", param::text("", nullptr, ""),
                    "The map's layers or groups to use. The default is all visible ones. A tile "
                    "layer that is named is solid wherever it has a tile."),
    };
    const param::Spec object = param::object("", kinds + AnimatedPlacement::params(), "");
    const param::Spec map = param::path("", "");
    const param::Spec plain = param::custom("", kPlainForms, R"({"type": "array"})", "");
    const param::Spec list = param::list("", param::one_of("", {object, map, plain}, ""), "");
    return param::one_of("occluders", {list, object, map}, std::move(help));
}

Occluders::Occluders(const Builder& builder, const Setting& setting) {
    std::vector<geom::Outline> still;
    if (setting.has_value()) read(builder, setting, still);
    still_ = std::make_shared<geom::World>(std::move(still));
}

void Occluders::read(const Builder& builder, const Setting& setting,
                     std::vector<geom::Outline>& still) {
    if (setting.kind == Kind::List) {
        for (const Setting& item : setting.items()) read(builder, item, still);
        return;
    }
    if (setting.kind == Kind::Custom) {
        still.push_back(plain_polygon(setting.custom(), builder.camera().view));
        return;
    }
    if (setting.kind == Kind::Path) {
        add_map(read_walls(builder, setting, {}, {}), still);
        return;
    }

    const auto has = [&](const char* key) { return setting[key].is_given; };
    if (std::ranges::count_if(std::array{"polygon", "wall", "map"}, has) != 1) {
        setting.fail(R"(an occluder needs one of "polygon", "wall" and "map")");
    }
    const AnimatedPlacement placement(builder, setting);
    if (has("map")) {
        if (placement.is_animated())
            setting.fail("a map cannot be animated; move the camera instead");
        add_map(read_walls(builder, setting["map"], setting["layers"].items(), placement.at(0)),
                still);
        return;
    }
    if (has("layers")) setting["layers"].fail(R"("layers" goes with a "map")");
    AnimatedOutline outline(builder, setting[has("wall") ? "wall" : "polygon"], !has("wall"),
                            placement);
    if (outline.is_animated()) {
        animated_.push_back(std::move(outline));
    } else {
        still.push_back(outline.at(0));
    }
}

void Occluders::add_map(std::shared_ptr<tiled::Walls> walls, std::vector<geom::Outline>& still) {
    std::ranges::move(walls->take_loose(), std::back_inserter(still));
    maps_.push_back(std::move(walls));
}

std::vector<const geom::World*> Occluders::worlds(const geom::BoxTree::Test& test) const {
    std::vector<const geom::World*> found;
    for (const auto& map : maps_) std::ranges::copy(map->blocks(test), std::back_inserter(found));
    found.push_back(still_.get());
    return found;
}

void Occluders::visit(FrameIndex frame, const geom::BoxTree::Test& test,
                      const std::function<void(const geom::Outline&)>& visit) const {
    std::vector<const geom::Outline*> outlines;
    for (const geom::World* world : worlds(test))
        std::ranges::copy(world->outlines(test), std::back_inserter(outlines));
    std::ranges::stable_partition(
        outlines, [](const geom::Outline* each) { return each->is_part && each->is_closed; });
    for (const geom::Outline* outline : outlines) visit(*outline);
    for (const AnimatedOutline& animated : animated_) {
        const geom::Outline outline = animated.at(frame);
        if (test(geom::Box::around(outline.points))) visit(outline);
    }
}

std::vector<geom::Edge> Occluders::edges(FrameIndex frame, const geom::BoxTree::Test& test) const {
    std::vector<geom::Edge> edges;
    for (const geom::World* world : worlds(test))
        std::ranges::copy(world->edges(test), std::back_inserter(edges));
    for (const AnimatedOutline& animated : animated_) animated.at(frame).append_edges(edges);
    std::erase_if(edges, [&](const geom::Edge& edge) { return !test(edge.bounds()); });
    return edges;
}

}  // namespace retrofx::effects
