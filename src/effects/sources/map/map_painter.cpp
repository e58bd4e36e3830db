#include "effects/sources/map/map_painter.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/budget.h"
#include "effects/sources/map/tile_canvas.h"
#include "media/read/image/still.h"

namespace retrofx::effects {
namespace {

Pixel packed(const Vec4& color, double opacity = 1) {
    Pixel pixel = 0;
    for (unsigned i = 0; i < 4; ++i)
        pixel |= static_cast<Pixel>(std::lround(255 * opacity * color[3] * (i < 3 ? color[i] : 1)))
                 << shift_of(i);
    return pixel;
}

/// Tiled does not apply an image's colour profile.
ImagePtr read_sheet(const tiled::Tile& tile) {
    Image sheet = premultiplied(tile.location.blame(
        [&] { return media::read_still(tile.image, media::ProfileUse::Ignore); }));
    Budget::spend(Cost::HeldBytes, sheet.bytes().size());
    if (tile.key_color)
        std::ranges::replace(std::span(sheet.row<Pixel>(0), sheet.size().area()),
                             packed(*tile.key_color), Pixel{0});
    return std::make_shared<const Image>(std::move(sheet));
}

double period_of(const tiled::Tile& tile) {
    double sum = 0;
    for (const tiled::Tile::Frame& frame : tile.animation) sum += frame.milliseconds;
    return sum;
}

}  // namespace

/// The painting of one frame.
class MapPainter::Pass {
public:
    Pass(const MapPainter& painter, const View& view)
        : painter_(painter), map_(painter.map_), view_(view), canvas_(view.size) {}

    Image paint() && {
        for (const tiled::Layer& layer : map_.layers) {
            // Parallax moves a layer by whole pixels, which keeps its tiles sharp.
            const Vec2 drift =
                (view_.centre.value_or(map_.parallax_origin) - map_.parallax_origin) *
                (Vec2{1, 1} - layer.parallax);
            corner_ = view_.corner - layer.offset - Vec2{std::round(drift.x), std::round(drift.y)};
            const geom::Box shown{corner_, corner_ + to_vec2(view_.size) * (1 / view_.scale)};
            if (!layer.cells.empty()) paint_cells(layer, shown);
            if (layer.image != 0) paint_image(layer, shown);
            for (const tiled::TileObject& object : layer.objects) {
                const std::size_t tile = shown_for(object.cell);
                draw(tile, map_.place(map_.tiles[tile], object),
                     packed(layer.tint, object.opacity));
            }
        }
        return std::move(canvas_).take();
    }

private:
    /// The index of the tile, or of the current frame of its animation.
    std::size_t shown_for(tiled::Cell cell) const {
        const tiled::Tile& tile = map_.tile_of(cell);
        const double period = period_of(tile);
        double left = period > 0 ? period * view_.phase(period) : 0;
        for (const tiled::Tile::Frame& frame : tile.animation) {
            left -= frame.milliseconds;
            if (left < 0) return frame.tile;
        }
        return cell & tiled::kTileBits;
    }

    void draw(std::size_t tile, const tiled::Transform& in_layer, Pixel tint) {
        canvas_.draw(*painter_.sheets_[tile], map_.tiles[tile].area,
                     {(in_layer.origin - corner_) * view_.scale, in_layer.right * view_.scale,
                      in_layer.down * view_.scale},
                     tint);
    }

    void paint_cells(const tiled::Layer& layer, const geom::Box& shown) {
        const auto [first, size] =
            layer.cells_in(shown.grown(painter_.overhang_px_), map_.cell_size);
        const Pixel tint = packed(layer.tint);
        for (int row = 0; row < size.height; ++row) {
            for (int column = 0; column < size.width; ++column) {
                const Offset at{first.x + (map_.draws_leftwards ? size.width - 1 - column : column),
                                first.y + (map_.draws_upwards ? size.height - 1 - row : row)};
                const tiled::Cell cell = layer.at(at.x, at.y);
                if (cell == 0) continue;
                const std::size_t tile = shown_for(cell);
                draw(tile, map_.place(map_.tiles[tile], cell, at), tint);
            }
        }
    }

    void paint_image(const tiled::Layer& layer, const geom::Box& shown) {
        const Vec2 size = to_vec2(map_.tile_of(layer.image).area.size);
        // Copies that are closer than a pixel could not be told apart.
        const auto starts = [&](bool repeats, double low, double high, double side) {
            const double pitch = side * std::ceil(1 / (side * view_.scale));
            std::vector<double> all{repeats ? pitch * std::floor(low / pitch) : 0};
            const auto count = repeats ? static_cast<std::size_t>((high - low) / pitch) + 2 : 1;
            while (all.size() < count) all.push_back(all.back() + pitch);
            return all;
        };
        const std::vector<double> lefts =
            starts(layer.repeats_across, shown.low.x, shown.high.x, size.x);
        const Pixel tint = packed(layer.tint);
        for (const double y : starts(layer.repeats_down, shown.low.y, shown.high.y, size.y)) {
            for (const double x : lefts) draw(layer.image, {{x, y}}, tint);
        }
    }

    const MapPainter& painter_;
    const tiled::Map& map_;
    const View& view_;
    TileCanvas canvas_;
    Vec2 corner_;  ///< The point of the current layer that is at the image's top left.
};

MapPainter::MapPainter(tiled::Map map) : map_(std::move(map)), sheets_(1) {
    std::map<std::pair<std::filesystem::path, Pixel>, ImagePtr> read;
    for (const tiled::Tile& tile : std::span(map_.tiles).subspan(1)) {
        if (tile.image.empty())
            tile.location.fail(fmt::format(
                "the map uses tile {} of this tileset, which has no image file", tile.id));
        ImagePtr& sheet = read[{tile.image, tile.key_color ? packed(*tile.key_color) : 0}];
        if (!sheet) sheet = read_sheet(tile);
        const auto [corner, size] = tile.area;
        if (corner.x + size.width > sheet->size().width ||
            corner.y + size.height > sheet->size().height) {
            tile.location.fail(
                fmt::format("the map uses tile {} of this tileset, at {}, but the image is only {}",
                            tile.id, to_string(tile.area), to_string(sheet->size())));
        }
        sheets_.push_back(sheet);
        const double excess =
            std::max(size.width, size.height) - std::min(map_.cell_size.x, map_.cell_size.y);
        const double stretch =
            tile.fills_cell
                ? std::max({map_.cell_size.x / size.width, map_.cell_size.y / size.height, 1.0})
                : 1;
        overhang_px_ =
            std::max(overhang_px_, std::max(excess, 0.0) + stretch * length(tile.offset));
    }
}

std::vector<double> MapPainter::periods() const {
    std::set<double> periods;
    for (const tiled::Tile& tile : map_.tiles) periods.insert(period_of(tile));
    return {periods.upper_bound(0), periods.end()};
}

Image MapPainter::paint(const View& view) const {
    return Pass(*this, view).paint();
}

}  // namespace retrofx::effects
