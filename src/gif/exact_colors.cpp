#include "gif/exact_colors.h"

#include <iterator>
#include <utility>

namespace retrofx::gif {
namespace {

constexpr int kStripRows = 16;

}  // namespace

std::optional<std::vector<Pixel>> exact_colors(std::span<const Pixel> pixels, std::size_t max) {
    std::vector<Pixel> colors;
    Pixel previous = kTransparent;
    for (const Pixel pixel : pixels) {
        const Pixel color = pixel | kBlack;
        if (color == previous || is_transparent(pixel)) continue;
        previous = color;
        const auto place = std::ranges::lower_bound(colors, color);
        if (place != colors.end() && *place == color) continue;
        if (colors.size() == max) return std::nullopt;
        colors.insert(place, color);
    }
    return colors;
}

ExactColorTracker::ExactColorTracker(Size size, std::size_t max)
    : max_(max), strips_((size.height + kStripRows - 1) / kStripRows) {}

std::optional<std::vector<Pixel>> ExactColorTracker::colors_of(const Image& image,
                                                               const Bounds& moved) {
    for (int y = moved.top; y < moved.bottom; ++y) strips_[y / kStripRows].is_counted = false;

    std::vector<Pixel> all;
    int top = 0;
    for (Strip& strip : strips_) {
        const int bottom = std::min(top + kStripRows, image.size().height);
        const std::span pixels(image.row<Pixel>(top), image.row<Pixel>(bottom));
        top = bottom;
        if (!std::exchange(strip.is_counted, true)) strip.colors = exact_colors(pixels, max_);
        if (!strip.colors) return std::nullopt;
        std::ranges::set_union(std::exchange(all, {}), *strip.colors, std::back_inserter(all));
        if (all.size() > max_) return std::nullopt;
    }
    return all;
}

}  // namespace retrofx::gif
