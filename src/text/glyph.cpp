#include "text/glyph.h"

#include <algorithm>

namespace retrofx::text {
namespace {

template <typename Pixel, typename Blend>
void blend_at(Image& canvas, const Image& image, Offset corner, Blend blend) {
    const int right = std::min(corner.x + image.size().width, canvas.size().width);
    const int bottom = std::min(corner.y + image.size().height, canvas.size().height);
    for (int y = std::max(corner.y, 0); y < bottom; ++y) {
        const auto* from = image.row<Pixel>(y - corner.y);
        auto* to = canvas.row<Pixel>(y);
        for (int x = std::max(corner.x, 0); x < right; ++x) {
            to[x] = blend(from[x - corner.x], to[x]);
        }
    }
}

/// For a resize from `from` to `to` pixels, calls `visit(source, overlap)` for each source pixel
/// that output pixel `index` covers. The overlaps add up to `from`.
template <typename Visit>
void for_each_overlap(int index, int from, int to, Visit visit) {
    const int begin = index * from;
    const int end = begin + from;
    for (int i = begin / to; i * to < end; ++i) {
        visit(i, std::int64_t{std::min(end, (i + 1) * to) - std::max(begin, i * to)});
    }
}

}  // namespace

Rgba8 mix(Rgba8 from, Rgba8 to, int share_of_255) {
    if (share_of_255 == 0 || share_of_255 == 255) return share_of_255 == 0 ? from : to;
    const int from_weight = from[3] * (255 - share_of_255);
    const int to_weight = to[3] * share_of_255;
    const int total = from_weight + to_weight;
    Rgba8 result{0, 0, 0, static_cast<std::uint8_t>((total + 127) / 255)};
    for (int i = 0; i < 3 && total > 0; ++i) {
        result[i] = static_cast<std::uint8_t>(
            (from[i] * from_weight + to[i] * to_weight + total / 2) / total);
    }
    return result;
}

Glyph color_glyph(Image color, Offset bearing, double advance_px) {
    Image alpha(color.size(), PixelFormat::Gray8);
    for (std::size_t i = 0; i < alpha.bytes().size(); ++i) {
        alpha.bytes()[i] = color.bytes()[4 * i + 3];
    }
    return {std::move(alpha), bearing, advance_px, std::move(color)};
}

Image resized(const Image& image, Size size) {
    const Size from = image.size();
    Image result = Image::cleared(size, image.format());
    if (from.area() == 0) return result;
    // The last channel is alpha or coverage, and weights the others.
    const auto channels = static_cast<std::ptrdiff_t>(bytes_per_pixel(image.format()));
    const std::ptrdiff_t last = channels - 1;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            std::array<std::int64_t, 4> sums{};
            for_each_overlap(y, from.height, size.height, [&](int row, std::int64_t height) {
                for_each_overlap(x, from.width, size.width, [&](int column, std::int64_t width) {
                    const std::uint8_t* pixel = image.row(row) + column * channels;
                    const std::int64_t weight = width * height * pixel[last];
                    for (int i = 0; i < last; ++i) sums[i] += weight * pixel[i];
                    sums[last] += weight;
                });
            });
            if (sums[last] == 0) continue;
            std::uint8_t* to = result.row(y) + x * channels;
            for (int i = 0; i < last; ++i) to[i] = static_cast<std::uint8_t>(sums[i] / sums[last]);
            to[last] = static_cast<std::uint8_t>(sums[last] / from.area());
        }
    }
    return result;
}

void stamp(Image& canvas, const Glyph& glyph, Offset pen) {
    blend_at<std::uint8_t>(
        canvas, glyph.coverage, {pen.x + glyph.bearing.x, pen.y + glyph.bearing.y},
        [](std::uint8_t top, std::uint8_t below) { return std::max(top, below); });
}

void stamp_color(Image& canvas, const Glyph& glyph, Offset pen) {
    blend_at<Rgba8>(canvas, glyph.color, {pen.x + glyph.bearing.x, pen.y + glyph.bearing.y}, over);
}

}  // namespace retrofx::text
