#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "tiled/map.h"

namespace retrofx::tiled {

/// Opens a map's tilesets and templates when they are first needed, and lists the tiles in use.
class Library {
public:
    /// Appends to the map's tiles and warnings. The document and the map must outlive this object.
    Library(const json::Value& document, Purpose purpose, Map& map);

    /// Turns a global tile ID of the map, with its flips, into a Cell. `user` is blamed for a bad
    /// one.
    Cell cell_of(std::uint32_t id, const json::Value& user);

    /// The object, with its template's keys as defaults, and with a Cell as its "gid".
    json::Value resolved(json::Value object);

    /// An image layer's whole image as a tile, or 0 if it has none.
    Cell image_of(const json::Value& layer);

    /// Returns an object's shape, and throws InputError once there are too many points in all.
    geom::Outline counted_shape(const json::Value& object);

private:
    struct Tileset {
        std::map<std::uint32_t, const json::Value*> described;  ///< By local ID.
        std::map<std::uint32_t, std::uint32_t> indices;         ///< Into the list of tiles.
    };

    const json::Value& document(const json::Value& owner, const char* key, const char* type);
    const json::Value& external_tileset(const json::Value& reference);
    Cell cell_in(const json::Value& reference, std::uint32_t id);
    std::uint32_t index_of(const json::Value& tileset, std::uint32_t local_id);
    Tileset& index(const json::Value& tileset);
    Tile read_tile(const json::Value& tileset, const json::Value* own, std::uint32_t local_id);
    void read_image(const json::Value& owner, Tile& tile);

    Purpose purpose_;
    json::Value no_tileset_;
    std::vector<Tile>& tiles_;
    std::vector<std::string>& warnings_;
    std::map<std::uint32_t, const json::Value*> references_;  ///< The map's tilesets, by first ID.
    std::map<std::filesystem::path, json::Value> documents_;
    std::map<std::filesystem::path, Size> image_sizes_;
    std::map<const json::Value*, Tileset> tilesets_;
    std::unordered_map<std::uint32_t, Cell> cells_;
    std::size_t point_count_ = 0;
};

}  // namespace retrofx::tiled
