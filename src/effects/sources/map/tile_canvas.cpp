#include "effects/sources/map/tile_canvas.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace retrofx::effects {
namespace {

/// `share` is from 0 to 256.
Pixel between(Pixel a, Pixel b, unsigned share) {
    constexpr Pixel kEven = 0x00ff00ff;
    const auto mixed = [&](unsigned shift) {
        return ((a >> shift & kEven) * (256 - share) + (b >> shift & kEven) * share + 0x00800080) >>
                   8U &
               kEven;
    };
    return mixed(0) | mixed(8) << 8U;
}

/// Reads bilinearly, and never from a neighbouring tile.
Pixel sample_tile(const Image& sheet, Rect area, Vec2 at) {
    if (at.x < 0 || at.y < 0 || at.x >= area.size.width || at.y >= area.size.height) return 0;
    // These round to 256ths without a call to libm for each pixel.
    const unsigned x = (static_cast<unsigned>(512 * std::max(at.x - 0.5, 0.0)) + 1) / 2;
    const unsigned y = (static_cast<unsigned>(512 * std::max(at.y - 0.5, 0.0)) + 1) / 2;
    const auto along = [&](unsigned row) {
        const Pixel* pixels = sheet.row<Pixel>(area.corner.y + std::min(static_cast<int>(row),
                                                                        area.size.height - 1)) +
                              area.corner.x;
        const auto column = [&](unsigned index) {
            return pixels[std::min(static_cast<int>(index), area.size.width - 1)];
        };
        return between(column(x >> 8U), column((x >> 8U) + 1), x & 255U);
    };
    return between(along(y >> 8U), along((y >> 8U) + 1), y & 255U);
}

void multiply(std::span<Pixel> pixels, Pixel tint) {
    for (Pixel& pixel : pixels) {
        Pixel product = 0;
        for (unsigned shift = 0; shift < 32; shift += 8)
            product |= ((pixel >> shift & 255U) * (tint >> shift & 255U) + 127) / 255 << shift;
        pixel = product;
    }
}

bool is_unit(Vec2 axis) {
    return axis.x * axis.y == 0 && std::abs(axis.x + axis.y) == 1;
}

}  // namespace

void TileCanvas::draw(const Image& sheet, Rect area, tiled::Transform transform, Pixel tint) {
    // As in Tiled, a tile at its own size is moved to whole pixels, and so stays sharp.
    const bool copies = is_unit(transform.right) && is_unit(transform.down);
    if (copies)
        transform.origin = {std::floor(transform.origin.x + 0.5),
                            std::floor(transform.origin.y + 0.5)};
    const Vec2 own = to_vec2(area.size);
    const geom::Box box = geom::Box::around(
        std::array{transform({}), transform({own.x, 0}), transform(own), transform({0, own.y})});
    const double determinant = cross(transform.right, transform.down);
    const auto pixel_at = [](double edge, int side) {
        return static_cast<int>(std::clamp(std::ceil(edge - 0.5), 0.0, 1.0 * side));
    };
    const int left = pixel_at(box.low.x, image_.size().width);
    const std::span row = std::span(row_).first(pixel_at(box.high.x, image_.size().width) - left);
    if (row.empty() || std::abs(determinant) < 1e-12) return;

    const auto in_tile = [&](Vec2 move) {
        return Vec2{cross(move, transform.down), cross(transform.right, move)} * (1 / determinant);
    };
    const Vec2 step = in_tile({1, 0});
    const int bottom = pixel_at(box.high.y, image_.size().height);
    for (int y = pixel_at(box.low.y, image_.size().height); y < bottom; ++y) {
        Vec2 at = in_tile(Vec2{left + 0.5, y + 0.5} - transform.origin);
        if (copies) {
            const Pixel* first = sheet.row<Pixel>(area.corner.y + static_cast<int>(at.y)) +
                                 area.corner.x + static_cast<int>(at.x);
            const auto stride = static_cast<std::ptrdiff_t>(step.x + step.y * sheet.size().width);
            for (std::ptrdiff_t i = 0; i < std::ssize(row); ++i) row[i] = first[i * stride];
        } else {
            for (Pixel& pixel : row) pixel = sample_tile(sheet, area, std::exchange(at, at + step));
        }
        if (tint != ~Pixel{0}) multiply(row, tint);
        blend_pixels(row.data(), image_.row<Pixel>(y) + left, row.size());
    }
}

}  // namespace retrofx::effects
