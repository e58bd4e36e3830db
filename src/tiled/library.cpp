#include "tiled/library.h"

#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "base/budget.h"
#include "base/limits.h"
#include "base/strings.h"
#include "io/input_file.h"
#include "media/read/probe.h"
#include "tiled/document.h"
#include "tiled/shapes.h"

namespace retrofx::tiled {
namespace {

using json::Value;

Vec2 alignment_of(const Value& tileset) {
    const std::string name = text_of(tileset, "objectalignment");
    if (name.empty() || name == "unspecified") return {0, 1};
    return {name.ends_with("left")    ? 0
            : name.ends_with("right") ? 1
                                      : 0.5,
            name.starts_with("top")      ? 0
            : name.starts_with("bottom") ? 1
                                         : 0.5};
}

std::uint32_t id_of(const Value& id) {
    if (!id.is_number() || id.number() < 0 || id.number() > std::numeric_limits<Cell>::max())
        id.fail_expecting(R"("gid")", "a tile's ID");
    return static_cast<std::uint32_t>(id.number());
}

/// Where a tile is in an image of `width` that holds them all.
Rect area_in_sheet(const Value& tileset, std::uint32_t local_id, int width) {
    const Size size{integer_of(tileset, "tilewidth", 1), integer_of(tileset, "tileheight", 1)};
    const int margin = integer_of(tileset, "margin");
    const int spacing = integer_of(tileset, "spacing");
    const int stated = integer_of(tileset, "columns");
    const std::int64_t columns =
        stated > 0 ? stated : std::max((width - margin + spacing) / (size.width + spacing), 1);
    const auto start = [&](std::int64_t place, int side) {
        return static_cast<int>(
            std::min<std::int64_t>(margin + place * (side + spacing), limits::kPictureSide));
    };
    return {{start(local_id % columns, size.width), start(local_id / columns, size.height)}, size};
}

}  // namespace

Library::Library(const Value& document, Purpose purpose, Map& map)
    : purpose_(purpose),
      no_tileset_(json::located(json::Object(), document.location)),
      tiles_(map.tiles),
      warnings_(map.warnings) {
    for (const Value& each : objects_of(document, "tilesets"))
        references_[integer_of(each, "firstgid", 1)] = &each;
    no_tileset_.set("firstgid", 1);
    // A level generator may write cells and shapes, and no art.
    if (references_.empty() && purpose == Purpose::Occluders) references_[1] = &no_tileset_;
}

const Value& Library::document(const Value& owner, const char* key, const char* type) {
    const std::filesystem::path path = path_of(owner, key);
    const json::Location& named_at = owner.find(key)->location;
    if (!documents_.contains(path)) {
        if (documents_.size() >= limits::kMapFiles)
            named_at.fail(
                fmt::format("the map names more tilesets and templates than the limit of {}",
                            limits::kMapFiles));
        documents_.emplace(path, named_at.blame([&] { return read_document(path); }));
    }
    const Value& found = documents_.at(path);
    if (const std::string own = text_of(found, "type"); !own.empty() && own != type)
        named_at.fail(fmt::format("{} is not a {}", quote(path.string()), type));
    return found;
}

Cell Library::cell_of(std::uint32_t id, const Value& user) {
    if ((id & kTileBits) == 0) return 0;
    if (const auto known = cells_.find(id); known != cells_.end()) return known->second;
    const auto next = references_.upper_bound(id & kTileBits);
    if (next == references_.begin())
        user.location.fail(fmt::format("no tileset has the tile {}", id & kTileBits));
    return cells_[id] = cell_in(*std::prev(next)->second, id);
}

const Value& Library::external_tileset(const Value& reference) {
    const Value* source = reference.find("source");
    // A map that is copied for its shapes often leaves its art behind.
    const std::filesystem::path path = path_of(reference, "source");
    if (purpose_ == Purpose::Occluders && !documents_.contains(path) && !input_exists(path)) {
        warnings_.push_back(source->location.prefix(
            fmt::format("the tileset {} was not found, so its collision shapes do not block sight",
                        quote(source->text()))));
        documents_.emplace(path, no_tileset_);
    }
    return document(reference, "source", "tileset");
}

/// `reference` has "firstgid", and is either the tileset or names its file.
Cell Library::cell_in(const Value& reference, std::uint32_t id) {
    const Value& tileset =
        reference.find("source") != nullptr ? external_tileset(reference) : reference;
    const std::uint32_t local_id = (id & kTileBits) - integer_of(reference, "firstgid", 1);
    const std::uint32_t own = index_of(tileset, local_id);

    // A frame's own animation is not followed, so this cannot recurse.
    const auto& described = index(tileset).described;
    if (described.contains(local_id) && tiles_[own].animation.empty()) {
        for (const Value& frame : objects_of(*described.at(local_id), "animation")) {
            const std::uint32_t shown = index_of(tileset, integer_of(frame, "tileid"));
            tiles_[own].animation.push_back({shown, 1.0 * integer_of(frame, "duration")});
        }
    }
    return (id & ~kTileBits) | own;
}

Library::Tileset& Library::index(const Value& tileset) {
    const auto [found, is_new] = tilesets_.try_emplace(&tileset);
    if (!is_new) return found->second;
    // Before Tiled 1.2, JSON had an object with the IDs as its keys.
    if (const Value* tiles = tileset.find("tiles"); tiles != nullptr && tiles->is_object()) {
        for (const json::Member& each : tiles->members()) {
            const Value id = json::located(parse_number(each.key).value_or(-1), each.location);
            found->second.described[id_of(id)] = &each.value;
        }
    } else {
        for (const Value& each : objects_of(tileset, "tiles"))
            found->second.described[integer_of(each, "id")] = &each;
    }
    return found->second;
}

std::uint32_t Library::index_of(const Value& tileset, std::uint32_t local_id) {
    Tileset& known = index(tileset);
    if (!known.indices.contains(local_id)) {
        if (tiles_.size() > limits::kMapTiles)
            tileset.location.fail(fmt::format(
                "the map uses more different tiles than the limit of {}", limits::kMapTiles));
        const auto own = known.described.find(local_id);
        tiles_.push_back(
            read_tile(tileset, own != known.described.end() ? own->second : nullptr, local_id));
        known.indices[local_id] = static_cast<std::uint32_t>(tiles_.size() - 1);
    }
    return known.indices.at(local_id);
}

/// The image is opened only if its size is not stated.
void Library::read_image(const Value& owner, Tile& tile) {
    tile.image = path_of(owner, "image");
    tile.location = owner.find("image")->location;
    tile.key_color = color_of(owner, "transparentcolor");
    tile.area.size = {integer_of(owner, "imagewidth"), integer_of(owner, "imageheight")};
    if (tile.area.size.area() > 0) return;
    if (!image_sizes_.contains(tile.image))
        image_sizes_[tile.image] =
            tile.location.blame([&] { return media::probe(tile.image).size; });
    tile.area.size = image_sizes_.at(tile.image);
}

Tile Library::read_tile(const Value& tileset, const Value* own, std::uint32_t local_id) {
    Tile tile{.id = local_id,
              .location = tileset.location,
              .area = {.size = {1, 1}},
              .alignment = alignment_of(tileset),
              .fills_cell = text_of(tileset, "tilerendersize") == "grid",
              .keeps_aspect = text_of(tileset, "fillmode") == "preserve-aspect-fit"};
    if (const Value* offset = tileset.find("tileoffset")) tile.offset = point_of(*offset, "x", "y");
    if (!text_of(tileset, "image").empty()) {
        read_image(tileset, tile);
        tile.area = area_in_sheet(tileset, local_id, tile.area.size.width);
    } else if (own != nullptr && !text_of(*own, "image").empty()) {
        read_image(*own, tile);
        const Rect part{{integer_of(*own, "x"), integer_of(*own, "y")},
                        {integer_of(*own, "width"), integer_of(*own, "height")}};
        if (part.size.area() > 0) tile.area = part;
    }
    if (const Value* group = own != nullptr ? own->find("objectgroup") : nullptr) {
        for (const Value& object : objects_of(*group, "objects")) {
            geom::Outline shape = counted_shape(object);
            if (shape.points.size() > 1) tile.shapes.push_back(std::move(shape));
        }
    }
    return tile;
}

Value Library::resolved(Value object) {
    if (Value* id = object.find("gid")) *id = json::located(cell_of(id_of(*id), *id), id->location);
    if (object.find("template") == nullptr) return object;

    const Value& file = document(object, "template", "template");
    const Value* defaults = file.find("object");
    if (defaults == nullptr || !defaults->is_object())
        file.location.fail("this template has no object");
    for (const json::Member& each : defaults->members()) {
        if (object.find(each.key) != nullptr || each.key == "properties") continue;
        Value& copy = object.set(each.key, each.value);
        if (each.key != "gid") continue;
        const Value* tileset = file.find("tileset");
        if (tileset == nullptr) file.location.fail("this template has a tile, but no tileset");
        copy = json::located(cell_in(*tileset, id_of(each.value)), each.value.location);
    }
    return object;
}

Cell Library::image_of(const Value& layer) {
    if (text_of(layer, "image").empty()) return 0;
    // An image layer shows all of its file, even if that has changed size since the map was saved.
    Value unsized = layer;
    unsized.erase("imagewidth");
    Tile tile;
    read_image(unsized, tile);
    tiles_.push_back(std::move(tile));
    return static_cast<Cell>(tiles_.size() - 1);
}

geom::Outline Library::counted_shape(const Value& object) {
    geom::Outline shape = shape_of(object);
    point_count_ += shape.points.size();
    if (point_count_ > limits::kMapPoints)
        object.location.fail(
            fmt::format("the map has more points than the limit of {}", limits::kMapPoints));
    Budget::spend(Cost::Values, shape.points.size());
    return shape;
}

}  // namespace retrofx::tiled
