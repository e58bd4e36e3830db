#include <fmt/core.h>

#include "io/pending_file.h"
#include "io/root.h"
#include "support/catch.h"
#include "support/scratch.h"
#include "tiled/walls.h"

namespace retrofx::test {
namespace {

constexpr const char* kTileset =
    R"(<tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" spacing="2"><image source="a.png" width="20" height="20"/></tileset>)";

tiled::Map read_tmx(const std::string& content,
                    const std::string& attributes = R"(width="2" height="2")",
                    const std::vector<std::string>& layers = {}) {
    write_file("a.tmx", fmt::format("<map tilewidth=\"8\" tileheight=\"8\" {}>\n{}</map>",
                                    attributes, content));
    return tiled::read_map("a.tmx", layers, tiled::Purpose::Art);
}

std::string layer_of(const std::string& data) {
    return kTileset + (R"(<layer name="walls" width="2" height="2">)" + data) + "</layer>";
}

void check_cells(const tiled::Map& map) {
    const tiled::Layer& layer = map.layers.at(0);
    CHECK(map.tile_of(layer.at(0, 0)).area == Rect{{1, 1}, {8, 8}});
    CHECK(layer.at(1, 0) == 0);
    CHECK(map.tile_of(layer.at(0, 1)).area == Rect{{11, 1}, {8, 8}});
    CHECK((layer.at(0, 1) & ~tiled::kTileBits) == tiled::kFlipsAcross);
    CHECK(layer.at(1, 1) == layer.at(0, 0));
}

}  // namespace

TEST_CASE_METHOD(Scratch, "every encoding of a layer gives the same cells") {
    for (const char* data : {
             "<data encoding='csv'>\r\n1,0,\r\n2147483650,1\r\n</data>",
             "<data><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='1'/></data>",
             "<data encoding='base64'>\n  AQAAAAAAAAACAACAAQAAAA==\n</data>",
             "<data encoding='base64' compression='zlib'>eJxjZIAAJgaGBkYgDQACtACF</data>",
             "<data encoding='base64' "
             "compression='gzip'>H4sIAAAAAAACA2NkgAAmBoYGRiANAE4KrAkQAAAA</data>",
             "<data encoding='base64' "
             "compression='zstd'>KLUv/QRYgQAAAQAAAAAAAAACAACAAQAAAJnZD1I=</data>",
         }) {
        CAPTURE(data);
        check_cells(read_tmx(layer_of(data)));
    }
    write_file(
        "a.tmj",
        R"({"tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer", "width": 2, "height": 2,
        "data": [1, 0,
                 2147483650.0, 1]}], "tilesets": [{"firstgid": 1, "source": "sets/a.tsx"}]})");
    write_file("sets/a.tsx", kTileset);
    const tiled::Map map = tiled::read_map("a.tmj", {}, tiled::Purpose::Art);
    check_cells(map);
    CHECK(map.tiles.at(1).image == "sets/a.png");
}

TEST_CASE_METHOD(Scratch, "an infinite map's chunks may lie left of the origin") {
    const tiled::Map map = read_tmx(
        layer_of(R"(<data encoding="csv"><chunk x="-4" y="-2" width="2" height="1">1,2</chunk>
        <chunk x="2" y="0" width="2" height="1">0,1</chunk></data>)"),
        R"(infinite="1")");
    CHECK(map.bounds.low == Vec2{-32, -16});
    CHECK(map.bounds.high == Vec2{32, 8});
    CHECK(map.layers.at(0).at(-4, -2) == map.layers.at(0).at(3, 0));
    CHECK(map.layers.at(0).at(0, 0) == 0);
}

TEST_CASE_METHOD(Scratch, "an object takes its template's keys, unless it has its own") {
    write_file("parts/a.tsx", kTileset);
    write_file(
        "parts/rock.tx",
        R"(<template><tileset firstgid="5" source="a.tsx"/><object gid="6" width="16" height="4"/></template>)");
    const tiled::Map map = read_tmx(
        R"(<objectgroup><object template="parts/rock.tx" x="3" y="9" height="24"/></objectgroup>)");
    const tiled::TileObject& object = map.layers.at(0).objects.at(0);
    const tiled::Tile& tile = map.tile_of(object.cell);
    CHECK(tile.area.corner == Offset{11, 1});
    CHECK(map.place(tile, object)({0, 0}) == Vec2{3, -15});
    CHECK(map.place(tile, object)({8, 8}) == Vec2{19, 9});
}

TEST_CASE_METHOD(
    Scratch, "a solid layer's border has no seams, even between the blocks in which it is merged") {
    std::string cells;
    for (int i = 0; i < 70 * 40; ++i) cells += i == 70 * 32 + 32 ? "0," : "1,";
    const tiled::Walls walls(
        read_tmx(
            kTileset +
                (R"(<layer name="walls" width="70" height="40" offsetx="-3.5"><data encoding="csv">)" +
                 cells) +
                "</data></layer>",
            "", {"walls"}),
        {});
    const auto everywhere = [](const geom::Box&) { return true; };
    double perimeter = 0;
    double area = 0;
    for (const geom::World* block : walls.blocks(everywhere)) {
        for (const auto& [a, b] : block->edges(everywhere)) perimeter += length(b - a);
        for (const geom::Outline* part : block->outlines(everywhere)) {
            if (part->is_closed)
                area += cross(part->points[1] - part->points[0], part->points[3] - part->points[0]);
        }
    }
    CHECK(perimeter == 8 * (2 * (70 + 40) + 4));
    CHECK(area == 64 * (70 * 40 - 1));
    CHECK(walls.blocks([](const geom::Box& box) {
                   return box.meets({{100, 100}, {101, 101}});
               })
              .size() == 1);
}

TEST_CASE_METHOD(Scratch, "a broken map is refused with its file and place") {
    CHECK_THROWS_WITH(read_tmx("<layer>"), has("a.tmx:2:10: this is not valid XML"));
    CHECK_THROWS_WITH(read_tmx("", R"(orientation="isometric")"),
                      has(R"(a.tmx:1:1: the orientation "isometric" is not supported)"));
    CHECK_THROWS_WITH(read_tmx(layer_of("\n<data encoding='csv'>1,1,1</data>")),
                      has("a.tmx:3:1: this data has 3 cells"));
    CHECK_THROWS_WITH(read_tmx(layer_of("<data encoding='csv'>1,x,1,1</data>")),
                      has("cell 2 is not a tile's ID"));
    CHECK_THROWS_WITH(read_tmx(layer_of("<data encoding='base64'>?</data>")),
                      has("not valid Base64"));
    CHECK_THROWS_WITH(
        read_tmx(R"(<layer width="1" height="1"><data encoding="csv">7</data></layer>)"),
        has("no tileset has the tile 7"));
    CHECK_THROWS_WITH(read_tmx(layer_of(""), "", {"wall"}), has(R"(did you mean "walls")"));
    write_file("a.tmj", R"({"layers": [{"type": "tiles"}]})");
    CHECK_THROWS_WITH(tiled::read_map("a.tmj", {}, tiled::Purpose::Art),
                      has(R"(a.tmj:1:13: a layer's "type" must be)"));
}

TEST_CASE_METHOD(Scratch, "a map's shapes block sight without its tileset, which its art needs") {
    CHECK_THROWS_WITH(read_tmx(R"(<tileset firstgid="1" source="lost.tsx"/>
        <layer width="1" height="1"><data encoding="csv">1</data></layer>
        <objectgroup><object width="4" height="4"/></objectgroup>)"),
                      has("lost.tsx"));
    const tiled::Map map = tiled::read_map("a.tmx", {}, tiled::Purpose::Occluders);
    CHECK(tiled::Walls(map, {}).take_loose().size() == 1);
    CHECK_THAT(map.warnings.at(0), has(R"(a.tmx:2:1: the tileset "lost.tsx" was not found)"));

    write_file("b.tmj", R"({"layers": [{"type": "objectgroup", "objects": [
        {"width": 4, "height": 4}, {"width": 8, "height": 8, "gid": 3}]}]})");
    CHECK(tiled::Walls(tiled::read_map("b.tmj", {}, tiled::Purpose::Occluders), {})
              .take_loose()
              .size() == 1);
}

TEST_CASE_METHOD(Scratch, "a map cannot expand past the limits, or read outside the root") {
    CHECK_THROWS_WITH(read_tmx(R"(<layer width="100000" height="100000"/>)"),
                      has("more cells than the limit"));
    CHECK_THROWS_WITH(
        read_tmx(layer_of("<data encoding='base64' "
                          "compression='zlib'>eJztwTEBAAAAwqD1T20KP6AAAAAAgLcBE4gAAQ==</data>")),
        has("does not hold 4 cells"));
    std::string groups;
    for (int i = 0; i < 100; ++i) groups = fmt::format("<group>{}</group>", groups);
    CHECK_THROWS_WITH(read_tmx(groups), has("nested deeper than the limit"));

    write_file("a.tmx",
               R"(<!DOCTYPE map [<!ENTITY a "expanded">]><map><objectgroup name="&a;"/></map>)");
    CHECK(tiled::read_map("a.tmx", {}, tiled::Purpose::Art).layers.at(0).name == "&a;");

    write_file("outside.tx", "<template><object/></template>");
    write_file("inside/a.tmx",
               R"(<map><objectgroup><object template="../outside.tx"/></objectgroup></map>)");
    CHECK_NOTHROW(tiled::read_map("inside/a.tmx", {}, tiled::Purpose::Art));
    const Root root("inside");
    CHECK_THROWS_WITH(tiled::read_map("inside/a.tmx", {}, tiled::Purpose::Art), has("--root"));
}

}  // namespace retrofx::test
