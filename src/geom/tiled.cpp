#include "geom/tiled.h"

#include <cmath>
#include <numbers>

#include <fmt/core.h>

namespace retrofx::geom {
namespace {

using json::Value;

constexpr double kFarthest = 1e7;
constexpr double kRoundnessPx = 0.05;  // The maximum error of an ellipse's polygon.
constexpr std::size_t kMaxPoints = 2'000'000;

double number_of(const Value& object, const char* key) {
    const Value* value = object.find(key);
    if (value == nullptr) return 0;
    if (!value->is_number() || std::abs(value->number()) > kFarthest) {
        value->fail_expecting(quote(key), fmt::format("a number from -{0} to {0}", kFarthest));
    }
    return value->number();
}

bool flag_of(const Value& object, const char* key, bool fallback) {
    const Value* value = object.find(key);
    if (value != nullptr && !value->is_flag()) value->fail_expecting(quote(key), "true or false");
    return value != nullptr ? value->flag() : fallback;
}

std::string text_of(const Value& object, const char* key) {
    const Value* value = object.find(key);
    if (value != nullptr && !value->is_text()) value->fail_expecting(quote(key), "text");
    return value != nullptr ? value->text() : "";
}

const json::Array& objects_of(const Value& owner, const char* key) {
    const Value* list = owner.find(key);
    if (list == nullptr) owner.location.fail(fmt::format("a Tiled map has {} here", quote(key)));
    if (!list->is_array()) list->fail_expecting(quote(key), "a list");
    for (const Value& item : list->items()) {
        if (!item.is_object()) item.fail_expecting("each of " + quote(key), "an object");
    }
    return list->items();
}

Outline written_outline(const Value& object, const char* key, bool is_closed) {
    Outline outline{.is_closed = is_closed};
    for (const Value& point : objects_of(object, key)) {
        if (point.find("x") == nullptr || point.find("y") == nullptr) {
            point.location.fail(R"(a point needs "x" and "y")");
        }
        outline.points.push_back({number_of(point, "x"), number_of(point, "y")});
    }
    return outline;
}

Outline ellipse(Vec2 size) {
    const double radius = std::max(std::abs(size.x), std::abs(size.y)) / 2;
    const double needed = std::numbers::pi * std::sqrt(radius / (2 * kRoundnessPx));
    const int corners = 4 * std::clamp(static_cast<int>(std::ceil(needed / 4)), 2, 128);
    Outline outline;
    for (int i = 0; i < corners; ++i) {
        const Vec2 unit = rotated({0.5, 0}, 2 * std::numbers::pi * i / corners);
        outline.points.push_back((unit + Vec2{0.5, 0.5}) * size);
    }
    return outline;
}

/// A circle with the diameter of the shorter side, with its halves moved apart along the longer.
Outline capsule(Vec2 size) {
    const double width = std::min(size.x, size.y);
    const std::vector<Vec2> circle = ellipse({width, width}).points;
    const Vec2 apart = size - Vec2{width, width};
    const std::size_t quarter = circle.size() / 4;
    Outline outline;
    std::size_t first = 0;
    for (const Vec2 side : {Vec2{1, 1}, Vec2{0, 1}, Vec2{0, 0}, Vec2{1, 0}}) {
        for (std::size_t i = first; i <= first + quarter; ++i) {
            outline.points.push_back(circle[i % circle.size()] + apart * side);
        }
        first += quarter;
    }
    return outline;
}

/// The outline relative to the object's origin. It is empty for point, text and tile objects.
Outline outline_of(const Value& object) {
    if (object.find("polygon") != nullptr) return written_outline(object, "polygon", true);
    if (object.find("polyline") != nullptr) return written_outline(object, "polyline", false);
    if (const Value* name = object.find("template")) {
        name->location.fail(R"(this object's shape is in a template; export the map with "Detach )"
                            R"(templates", or leave its layer out of "layers")");
    }
    const Vec2 size{number_of(object, "width"), number_of(object, "height")};
    if (size == Vec2{} || flag_of(object, "point", false) || object.find("text") != nullptr ||
        object.find("gid") != nullptr) {
        return {};
    }
    if (flag_of(object, "ellipse", false)) return ellipse(size);
    if (flag_of(object, "capsule", false)) return capsule(size);
    return {{{0, 0}, {size.x, 0}, size, {0, size.y}}};
}

struct MapReader {
    /// `is_taken` says whether the parent group is included.
    void read_layers(const Value& group, Vec2 offset, bool is_taken) {
        for (const Value& layer : objects_of(group, "layers")) {
            const std::string type = text_of(layer, "type");
            if (type != "group" && type != "objectgroup") continue;
            names.push_back(text_of(layer, "name"));
            const bool counts = std::ranges::count(wanted, names.back()) > 0 ||
                                (is_taken && flag_of(layer, "visible", true));
            const Vec2 corner =
                offset + Vec2{number_of(layer, "offsetx"), number_of(layer, "offsety")};
            if (type == "group") {
                read_layers(layer, corner, counts);
            } else if (counts) {
                for (const Value& object : objects_of(layer, "objects"))
                    read_object(object, corner);
            }
        }
    }

    void read_object(const Value& object, Vec2 offset) {
        if (!flag_of(object, "visible", true)) return;
        const Placement placement{offset + Vec2{number_of(object, "x"), number_of(object, "y")},
                                  number_of(object, "rotation")};
        Outline outline = placement(outline_of(object));
        point_count += outline.points.size();
        if (point_count > kMaxPoints) {
            object.location.fail(
                fmt::format("the map has more points than the limit of {}", kMaxPoints));
        }
        if (outline.points.size() > 1) outlines.push_back(std::move(outline));
    }

    const std::vector<std::string>& wanted;
    std::vector<std::string> names;
    std::vector<Outline> outlines;
    std::size_t point_count = 0;
};

}  // namespace

std::vector<Outline> read_tiled_map(const Value& map, const std::vector<std::string>& layers) {
    if (!map.is_object()) map.fail_expecting("a Tiled map", "an object");
    if (const std::string kind = text_of(map, "orientation");
        kind == "isometric" || kind == "oblique") {
        map.find("orientation")->location.fail("an " + kind + " map's objects are not in pixels");
    }
    MapReader reader{.wanted = layers};
    reader.read_layers(map, {}, layers.empty());
    for (const std::string& name : layers) {
        if (std::ranges::count(reader.names, name) > 0) continue;
        map.find("layers")->location.fail(
            fmt::format("there is no object layer {}{}", quote(name), suggest(name, reader.names)));
    }
    return std::move(reader.outlines);
}

}  // namespace retrofx::geom
