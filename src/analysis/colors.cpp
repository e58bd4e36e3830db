#include "analysis/colors.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "gif/quantize.h"

namespace retrofx::analysis {
namespace {

constexpr int kColorFrames = 8;
constexpr int kLatticeSide = 128;

/// A colour's weight is this power of its area, so that a large sky does not starve a small sprite.
constexpr float kAreaPower = 0.6F;

gif::Pixel pixel_at(const Image& frame, int x, int y) {
    if (frame.format() != PixelFormat::Rgba16) return frame.row<gif::Pixel>(y)[x];
    gif::Pixel pixel = 0;
    for (int i = 0; i < 4; ++i)
        pixel |= gif::Pixel{frame.row<std::uint16_t>(y)[4 * x + i]} >> 8U << (8 * i);
    return pixel;
}

void add_lattice(const Image& frame, Rect area, std::vector<gif::Pixel>& colors) {
    const int columns = std::min(area.size.width, kLatticeSide);
    const int rows = std::min(area.size.height, kLatticeSide);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const gif::Pixel pixel =
                pixel_at(frame, area.corner.x + (2 * column + 1) * area.size.width / (2 * columns),
                         area.corner.y + (2 * row + 1) * area.size.height / (2 * rows));
            if (!gif::is_transparent(pixel)) colors.push_back(pixel);
        }
    }
}

}  // namespace

std::vector<gif::Pixel> sample_colors(const Clip& clip) {
    const int count = clip.fps ? kColorFrames : 1;
    std::vector<gif::Pixel> colors;
    try {
        const Clip::Reader read = clip.open();
        for (int i = 0; i < count; ++i) {
            add_lattice(*read(std::lerp(clip.from, clip.until, (i + 0.5) / count)), clip.area,
                        colors);
        }
    } catch (const InputError&) {
        return colors;  // The render reports the damage, if it gets that far.
    }
    return colors;
}

std::vector<gif::Pixel> fit_palette(std::span<const gif::Pixel> samples, std::size_t count) {
    constexpr gif::Pixel kBinMask = 0xf8f8f8;
    std::map<gif::Pixel, gif::Mean> bins;
    for (const gif::Pixel pixel : samples) bins[pixel & kBinMask].add(gif::color_of(pixel), 1);
    if (bins.empty()) return {gif::kBlack};

    std::vector<gif::Sample> weighted;
    for (const auto& [key, mean] : bins) {
        const gif::Weighted bin = mean.value();
        weighted.push_back({{bin.color(), std::pow(bin.weight(), kAreaPower)}, bin.weight()});
    }
    return gif::fit_colors(std::move(weighted), count, 0);
}

}  // namespace retrofx::analysis
