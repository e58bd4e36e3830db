#include "analysis/footage_loop.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <fmt/core.h>

#include "analysis/loop_search.h"
#include "base/error.h"
#include "base/interrupt.h"

namespace retrofx::analysis {
namespace {

constexpr double kMaxLoopFrames = 900;
/// Decoding takes most of the time, so larger frames are fewer: 600 at 1080p.
constexpr double kMaxLoopPixels = 600.0 * 1920 * 1080;
constexpr int kMinLoopSide = 8;

constexpr double kThumbnailCells = 64 * 36;
constexpr int kSamplesAlongCell = 5;

/// Averages samples from an area of the frame into `cells`. Transparent pixels count as black.
template <typename Channel>
Image thumbnail_of(const Image& frame, Rect area, Size cells) {
    constexpr unsigned kShift = 8 * (sizeof(Channel) - 1);
    Image thumbnail = Image::cleared(cells);
    const int stride = std::max(area.size.width / cells.width / kSamplesAlongCell, 1);
    const auto edge = [](int cell, int count, int length) { return cell * length / count; };
    for (int row = 0; row < cells.height; ++row) {
        const int top = area.corner.y + edge(row, cells.height, area.size.height);
        const int bottom = area.corner.y + edge(row + 1, cells.height, area.size.height);
        for (int column = 0; column < cells.width; ++column) {
            const int left = area.corner.x + edge(column, cells.width, area.size.width);
            const int right = area.corner.x + edge(column + 1, cells.width, area.size.width);
            std::array<std::int64_t, 3> sums{};
            std::int64_t weight = 0;
            for (int y = top; y < bottom; y += stride) {
                for (int x = left; x < right; x += stride, weight += 255) {
                    const Channel* in = frame.row<Channel>(y) + std::ptrdiff_t{4} * x;
                    const std::int64_t alpha = in[3] >> kShift;
                    sums[0] += (in[0] >> kShift) * alpha;
                    sums[1] += (in[1] >> kShift) * alpha;
                    sums[2] += (in[2] >> kShift) * alpha;
                }
            }
            std::ranges::transform(
                sums, thumbnail.row(row) + std::ptrdiff_t{4} * column,
                [&](std::int64_t sum) { return static_cast<std::uint8_t>(sum / weight); });
        }
    }
    return thumbnail;
}

/// Stops at a frame that cannot be read, since the render reports the damage if it gets that far.
std::vector<Image> read_thumbnails(const Clip& clip, int count) {
    const Size size = clip.area.size;
    const double pitch =
        std::max(std::sqrt(static_cast<double>(size.area()) / kThumbnailCells), 1.0);
    const auto cells_along = [&](int side) {
        return std::max(static_cast<int>(std::lround(side / pitch)), 1);
    };
    const Size cells{cells_along(size.width), cells_along(size.height)};
    const int wanted_step = clip.open_previews ? static_cast<int>(pitch / kSamplesAlongCell) : 1;
    const int step = std::clamp(wanted_step, 1, std::min(size.width, size.height));
    const Rect area{{clip.area.corner.x / step, clip.area.corner.y / step},
                    {size.width / step, size.height / step}};

    std::vector<Image> thumbnails;
    try {
        const Clip::Reader read = step > 1 ? clip.open_previews(step) : clip.open();
        for (int i = 0; i < count; ++i) {
            stop_if_interrupted();
            const ImagePtr frame = read(clip.from + seconds_at(i, *clip.fps));
            thumbnails.push_back(frame->format() == PixelFormat::Rgba16
                                     ? thumbnail_of<std::uint16_t>(*frame, area, cells)
                                     : thumbnail_of<std::uint8_t>(*frame, area, cells));
        }
    } catch (const InputError&) {
        return thumbnails;
    }
    return thumbnails;
}

}  // namespace

std::string LoopFinding::scope() const {
    return searched_seconds ? fmt::format(" in the first {:.3g} s", *searched_seconds) : "";
}

LoopFinding find_loop(const Clip& clip, double until) {
    const Size size = clip.area.size;
    if (!clip.fps || std::min(size.width, size.height) < kMinLoopSide) return {};
    const Rational fps = *clip.fps;
    const FrameIndex all = first_frame_from(until - clip.from, fps);
    const double max = std::min(kMaxLoopFrames, kMaxLoopPixels / static_cast<double>(size.area()));
    const int count = static_cast<int>(std::min(static_cast<double>(all), max));

    LoopFinding found;
    if (count < all) found.searched_seconds = seconds_at(count, fps);
    if (const auto frames = best_loop(read_thumbnails(clip, count), fps.value())) {
        found.loop = {clip.from + seconds_at(frames->begin, fps),
                      std::min(clip.from + seconds_at(frames->end, fps), until)};
    }
    return found;
}

}  // namespace retrofx::analysis
