#include "analysis/footage_loop.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <future>
#include <iterator>
#include <vector>

#include <fmt/core.h>

#include "analysis/loop_search.h"
#include "base/error.h"
#include "base/interrupt.h"
#include "io/file_context.h"

namespace retrofx::analysis {
namespace {

constexpr double kMaxLoopFrames = 900;
/// Decoding takes most of the time, so larger frames are fewer: 600 at 1080p.
constexpr double kMaxLoopPixels = 600.0 * 1920 * 1080;
constexpr int kMinLoopSide = 8;

constexpr int kMaxRuns = 4;
constexpr int kMinRunFrames = 20;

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
std::vector<Image> read_thumbnails(const Clip& clip, FrameRange frames) {
    const Size size = clip.area.size;
    const double pitch =
        std::max(std::sqrt(static_cast<double>(size.area()) / kThumbnailCells), 1.0);
    const auto cells_along = [&](int side) {
        return std::max(static_cast<int>(std::lround(side / pitch)), 1);
    };
    const Size cells{cells_along(size.width), cells_along(size.height)};
    const int step = std::clamp(static_cast<int>(pitch / kSamplesAlongCell), 1,
                                std::min(size.width, size.height));
    const FrameView view = FrameView::of(clip.area, step);
    const Rect area{{}, view.size};

    std::vector<Image> thumbnails;
    try {
        const Clip::ViewReader read =
            clip.open_views ? clip.open_views()
                            : [whole = clip.open()](double seconds, const FrameView& wanted) {
                                  return ViewCache().get(wanted, whole(seconds));
                              };
        for (FrameIndex i = frames.begin; i < frames.end; ++i) {
            stop_if_interrupted();
            const ImagePtr frame = read(clip.from + seconds_at(i, *clip.fps), view);
            thumbnails.push_back(frame->format() == PixelFormat::Rgba16
                                     ? thumbnail_of<std::uint16_t>(*frame, area, cells)
                                     : thumbnail_of<std::uint8_t>(*frame, area, cells));
        }
    } catch (const InputError&) {
        return thumbnails;
    }
    return thumbnails;
}

/// Divides the frames into runs that start at key frames, so that no frame is decoded twice.
std::vector<FrameRange> runs_of(const Clip& clip, FrameIndex count) {
    std::vector<double> times;
    for (int i = 1; i < kMaxRuns; ++i)
        times.push_back(clip.from + seconds_at(count * i / kMaxRuns, *clip.fps));
    try {
        if (clip.key_frames_before) times = clip.key_frames_before(times);
    } catch (const InputError&) {
        times.clear();
    }
    std::vector<FrameRange> runs{{0, count}};
    for (const double time : times) {
        const FrameIndex start = first_frame_from(std::max(time - clip.from, 0.0), *clip.fps);
        if (start < runs.back().begin + kMinRunFrames || start + kMinRunFrames > count) continue;
        runs.back().end = start;
        runs.push_back({start, count});
    }
    return runs;
}

/// Each run has a decoder of its own, since H.264 is decoded on one thread.
std::vector<Image> read_all_thumbnails(const Clip& clip, FrameIndex count) {
    const std::vector<FrameRange> runs = runs_of(clip, count);
    std::vector<std::future<std::vector<Image>>> readers;
    readers.reserve(runs.size());
    for (const FrameRange run : runs) {
        readers.push_back(start_thread([&clip, run] { return read_thumbnails(clip, run); }));
    }
    std::vector<Image> thumbnails;
    for (std::size_t i = 0; i < runs.size() && std::ssize(thumbnails) == runs[i].begin; ++i) {
        std::ranges::move(readers[i].get(), std::back_inserter(thumbnails));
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
    if (const auto frames = best_loop(read_all_thumbnails(clip, count), fps.value())) {
        found.loop = {clip.from + seconds_at(frames->begin, fps),
                      std::min(clip.from + seconds_at(frames->end, fps), until)};
    }
    return found;
}

}  // namespace retrofx::analysis
