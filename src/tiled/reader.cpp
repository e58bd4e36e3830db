#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <tuple>

#include <fmt/core.h>

#include "base/budget.h"
#include "base/limits.h"
#include "tiled/cells.h"
#include "tiled/document.h"
#include "tiled/library.h"
#include "tiled/map.h"
#include "tiled/shapes.h"

namespace retrofx::tiled {
namespace {

using json::Value;

Rect area_of(const Value& chunk) {
    constexpr int kAny = std::numeric_limits<int>::min();
    return {{integer_of(chunk, "x", kAny), integer_of(chunk, "y", kAny)},
            {integer_of(chunk, "width"), integer_of(chunk, "height")}};
}

geom::Box box_of(Rect area) {
    const Vec2 corner = to_vec2({area.corner.x, area.corner.y});
    return {corner, corner + to_vec2(area.size)};
}

Rect around(const json::Array& chunks) {
    geom::Box box;
    for (const Value& chunk : chunks) box = box.joined(box_of(area_of(chunk)));
    if (chunks.empty()) return {};
    return {{static_cast<int>(box.low.x), static_cast<int>(box.low.y)},
            {static_cast<int>(box.high.x - box.low.x), static_cast<int>(box.high.y - box.low.y)}};
}

class MapReader {
public:
    MapReader(const Value& document, const std::vector<std::string>& wanted, Purpose purpose)
        : document_(document),
          wanted_(wanted),
          purpose_(purpose),
          library_(document, purpose, map_),
          orientation_(text_of(document, "orientation")) {}

    Map read() && {
        const std::string type = text_of(document_, "type");
        if (type != "map" && document_.find("layers") == nullptr)
            document_.location.fail("this is not a Tiled map");
        // The objects of a staggered or hexagonal map are in pixels, and so can still be occluders.
        if (!is_orthogonal() && (purpose_ == Purpose::Art ||
                                 (orientation_ != "staggered" && orientation_ != "hexagonal")))
            refuse_orientation();
        const std::string order = text_of(document_, "renderorder");
        map_.draws_leftwards = order.starts_with("left");
        map_.draws_upwards = order.ends_with("up");
        map_.parallax_origin = point_of(document_, "parallaxoriginx", "parallaxoriginy");
        map_.cell_size = point_of(document_, "tilewidth", "tileheight", 1);
        if (!is_infinite())
            map_.bounds = {{}, point_of(document_, "width", "height") * map_.cell_size};

        read_layers(document_, {}, wanted_.empty());
        for (const std::string& name : wanted_) {
            if (std::ranges::count(names_, name) > 0) continue;
            document_.location.fail(
                fmt::format("there is no layer {}{}", quote(name), suggest(name, names_)));
        }
        return std::move(map_);
    }

private:
    bool is_orthogonal() const { return orientation_.empty() || orientation_ == "orthogonal"; }
    bool is_infinite() const { return flag_of(document_, "infinite"); }

    [[noreturn]] void refuse_orientation() const {
        document_.find("orientation")
            ->location.fail(fmt::format("the orientation {} is not supported, only \"orthogonal\"; "
                                        "export the map from Tiled as an image",
                                        quote(orientation_)));
    }

    /// `is_taken` says whether the parent group is included.
    void read_layers(const Value& group, const Layer& parent, bool is_taken) {
        for (const Value& written : objects_of(group, "layers")) {
            Layer layer{
                .name = names_.emplace_back(text_of(written, "name")),
                .offset = parent.offset + point_of(written, "offsetx", "offsety"),
                .parallax = parent.parallax * point_of(written, "parallaxx", "parallaxy", 1),
                .tint = color_of(written, "tintcolor").value_or(Vec4{1, 1, 1, 1})};
            layer.tint[3] *= std::clamp(number_of(written, "opacity", 1), 0.0, 1.0);
            for (std::size_t i = 0; i < layer.tint.size(); ++i) layer.tint[i] *= parent.tint[i];
            layer.is_named = std::ranges::count(wanted_, layer.name) > 0;
            const bool counts = layer.is_named || (is_taken && flag_of(written, "visible", true));

            const std::string type = text_of(written, "type");
            if (type != "group" && type != "tilelayer" && type != "objectgroup" &&
                type != "imagelayer")
                written.location.fail(
                    R"(a layer's "type" must be "tilelayer", "objectgroup", "imagelayer" or "group", not )" +
                    quote(type));
            if (type == "group") read_layers(written, layer, counts);
            if (type == "group" || !counts) continue;
            if (type == "tilelayer") read_cells(written, layer);
            if (type == "objectgroup") read_objects(written, layer);
            if (type == "imagelayer" && purpose_ == Purpose::Art) read_image(written, layer);
            map_.layers.push_back(std::move(layer));
        }
    }

    void spend_cells(const Value& layer, std::int64_t count) {
        cell_count_ += count;
        if (cell_count_ > limits::kMapCells)
            layer.location.fail(fmt::format("the map's layers have more cells than the limit of {}",
                                            limits::kMapCells));
        Budget::spend(Cost::HeldBytes, count * sizeof(Cell));
    }

    void read_cells(const Value& written, Layer& layer) {
        if (!is_orthogonal()) {
            if (layer.is_named) refuse_orientation();
            map_.warnings.push_back(written.location.prefix("the tiles of a " + orientation_ +
                                                            " map do not block sight"));
            return;
        }
        const bool has_chunks = is_infinite() || written.find("chunks") != nullptr;
        layer.area = has_chunks ? around(objects_of(written, "chunks")) : area_of(written);
        if (layer.area.size.area() == 0) return;
        map_.cell_size = to_vec2(
            {integer_of(document_, "tilewidth", 1), integer_of(document_, "tileheight", 1)});
        spend_cells(written, layer.area.size.area());
        layer.cells.resize(layer.area.size.area());

        std::int64_t uncovered = layer.area.size.area();
        for (const Value& chunk :
             has_chunks ? std::span(objects_of(written, "chunks")) : std::span(&written, 1)) {
            const Rect area = area_of(chunk);
            uncovered -= area.size.area();
            if (uncovered < 0) chunk.location.fail("the layer's chunks overlap");
            const std::vector<Cell> ids = decode_cells(written, chunk, area.size.area());
            auto id = ids.begin();
            for (std::ptrdiff_t y = 0; y < area.size.height; ++y) {
                auto cell = layer.cells.begin() +
                            (y + area.corner.y - layer.area.corner.y) * layer.area.size.width +
                            (area.corner.x - layer.area.corner.x);
                for (int x = 0; x < area.size.width; ++x) *cell++ = library_.cell_of(*id++, chunk);
            }
        }
        const auto [low, high] = box_of(layer.area);
        map_.bounds = map_.bounds.joined(
            {low * map_.cell_size + layer.offset, high * map_.cell_size + layer.offset});
        if (has_chunks)
            map_.bounds = map_.bounds.joined({low * map_.cell_size, high * map_.cell_size});
    }

    void read_objects(const Value& written, Layer& layer) {
        for (const Value& each : objects_of(written, "objects")) {
            const Value object = library_.resolved(each);
            geom::Outline shape = library_.counted_shape(object);
            if (shape.points.size() > 1) layer.shapes.push_back(std::move(shape));

            const Value* id = object.find("gid");
            if (id == nullptr || id->number() == 0 || !flag_of(object, "visible", true)) continue;
            const auto cell = static_cast<Cell>(id->number());
            const Vec2 size = point_of(object, "width", "height");
            const Vec2 own = to_vec2(map_.tile_of(cell).area.size);
            layer.objects.push_back({cell,
                                     placement_of(object),
                                     {size.x != 0 ? size.x : own.x, size.y != 0 ? size.y : own.y},
                                     std::clamp(number_of(object, "opacity", 1), 0.0, 1.0)});
        }
        if (text_of(written, "draworder") == "index") return;
        std::ranges::stable_sort(layer.objects, {},
                                 [](const TileObject& each) { return each.placement.position.y; });
    }

    void read_image(const Value& written, Layer& layer) {
        layer.image = library_.image_of(written);
        layer.repeats_across = flag_of(written, "repeatx");
        layer.repeats_down = flag_of(written, "repeaty");
        // Before Tiled 0.15, an image layer had a position and no offset.
        if (written.find("offsetx") == nullptr)
            layer.offset = layer.offset + point_of(written, "x", "y");
        const geom::Box all = map_.bounds.joined(
            {layer.offset, layer.offset + to_vec2(map_.tile_of(layer.image).area.size)});
        if (layer.image != 0 && !layer.repeats_across)
            std::tie(map_.bounds.low.x, map_.bounds.high.x) = std::pair(all.low.x, all.high.x);
        if (layer.image != 0 && !layer.repeats_down)
            std::tie(map_.bounds.low.y, map_.bounds.high.y) = std::pair(all.low.y, all.high.y);
    }

    const Value& document_;
    const std::vector<std::string>& wanted_;
    Purpose purpose_;
    Map map_;
    Library library_;
    std::string orientation_;
    std::vector<std::string> names_;
    std::int64_t cell_count_ = 0;
};

}  // namespace

Map read_map(const std::filesystem::path& path, const std::vector<std::string>& layers,
             Purpose purpose) {
    const Value document = read_document(path);
    return MapReader(document, layers, purpose).read();
}

}  // namespace retrofx::tiled
