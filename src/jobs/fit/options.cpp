#include "jobs/fit/options.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "base/error.h"

namespace retrofx::jobs::fit {
namespace {

constexpr int kLeastSide = 64;  // The longer one.
constexpr double kLeastFps = 4.99;
/// A clip that keeps to a count of frames only below this rate is too long.
constexpr double kLeastFpsForLength = 9.99;

int rounded(double side) {
    return std::max(1, static_cast<int>(std::lround(side)));
}

Size with_width(Size shape, int width) {
    return {width, rounded(1.0 * width * shape.height / shape.width)};
}

Size with_height(Size shape, int height) {
    return {rounded(1.0 * height * shape.width / shape.height), height};
}

/// Rounding an already rounded size could leave a sliver of a bar, so the grid's shape goes first.
Size shape_of(const Brief& brief) {
    const Size size = brief.asked.size;
    const bool is_grids =
        with_width(brief.grid, size.width) == size || with_height(brief.grid, size.height) == size;
    return is_grids ? brief.grid : size;
}

bool allows(const Brief& brief, Size size) {
    if (brief.coder.is_video) size = {size.width + size.width % 2, size.height + size.height % 2};
    const Limits& limits = brief.limits;
    return is_within(size.width, limits.width) && is_within(size.height, limits.height) &&
           is_within(static_cast<double>(size.area()), limits.pixels);
}

/// The flags that bring the clip, without its hold, down to `max_seconds`.
std::string advice_to_shorten(const Brief& brief, double max_seconds) {
    const auto [start, speed, bounces] = brief.source_timing;
    // A length is rounded to whole frames, and a bounce makes N frames into 2N - 2.
    FrameIndex frames = frame_showing(max_seconds, brief.fps);
    if (frames <= 0) return "shorten output.hold, and the clip with --trim";
    if (bounces) frames = frames / 2 + 1;
    const double exact = seconds_at(frames, brief.fps);
    const double tenths = std::floor(std::min(exact, max_seconds) * 10 + kTimeSlack) / 10;
    const double kept = tenths > 0 ? tenths : exact;
    return fmt::format("pick a part with --trim {:.10g}:{:.10g}{}, or --duration {:.10g}", start,
                       start + kept * speed, brief.length_is_fixed ? " in place of --duration" : "",
                       kept);
}

[[noreturn]] void refuse_length(const Brief& brief, double most_seconds, const std::string& why) {
    throw InputError(fmt::format("the clip lasts {:.6g} s{}, and {} takes at most {}; {}",
                                 brief.seconds_at(1), brief.hold > 0 ? " with its hold" : "",
                                 brief.limits.destination, why,
                                 advice_to_shorten(brief, most_seconds - brief.hold)));
}

}  // namespace

std::vector<Size> sizes_for(const Brief& brief) {
    const Size asked = brief.asked.size;
    if (asked == brief.limits.size) return {asked};
    const Size shape = shape_of(brief);
    const auto longer = [](Size size) { return std::max(size.width, size.height); };

    std::vector<Size> sizes;
    // Round numbers, 2 to 4% apart.
    for (int side = kLeastSide; side < longer(asked);
         side += static_cast<int>(std::bit_floor(side / 24U))) {
        sizes.push_back(asked.width >= asked.height ? with_width(shape, side)
                                                    : with_height(shape, side));
    }
    for (int times = 1; times <= 16; ++times) {
        sizes.push_back(with_height(shape, brief.grid.height * times));
        if (brief.grid.height % times == 0) {
            sizes.push_back(with_height(shape, brief.grid.height / times));
        }
    }
    if (brief.limits.width) sizes.push_back(with_width(shape, rounded(*brief.limits.width)));
    if (brief.limits.height) sizes.push_back(with_height(shape, rounded(*brief.limits.height)));
    std::erase_if(sizes, [&](Size size) {
        return longer(size) < kLeastSide || size.width > asked.width || size.height > asked.height;
    });
    sizes.push_back(asked);

    std::erase_if(sizes, [&](Size size) { return !allows(brief, size); });
    if (sizes.empty()) {
        throw InputError(
            fmt::format("{} allows no picture of the shape of {} and {} pixels or more",
                        brief.limits.destination, to_string(asked), kLeastSide));
    }
    std::ranges::sort(sizes, std::greater(),
                      [](Size size) { return std::pair(size.area(), size.width); });
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    return sizes;
}

std::vector<int> strides_for(const Brief& brief) {
    const Limits& limits = brief.limits;
    const auto is_short_enough = [&](int stride) {
        return is_within(brief.seconds_at(stride) - kTimeSlack, limits.seconds);
    };
    if (!is_short_enough(1)) {
        refuse_length(brief, *limits.seconds, fmt::format("{} s", *limits.seconds));
    }
    if (brief.frames.count() == 1) return {1};

    int least = 1;
    // Rounding to whole frames stops the rate from falling once one is left.
    const auto can_thin = [&](int stride) { return brief.frames_at(stride).count() > 1; };
    while (!is_within(brief.fps_at(least).value(), limits.fps) && can_thin(least)) ++least;
    while (!is_within(static_cast<double>(brief.frames_at(least).count()), limits.frames)) {
        if (brief.fps.value() / (least + 1) < kLeastFpsForLength) {
            const double fps = brief.fps.value() / least;
            const double seconds = *limits.frames / fps;
            refuse_length(brief, seconds + brief.hold,
                          fmt::format("{} frames, which last {:.4g} s at {:.4g} a second",
                                      *limits.frames, seconds, fps));
        }
        ++least;
    }
    if (!is_short_enough(least) || brief.frames_at(least).empty()) {
        throw InputError(fmt::format(
            "the clip does not come to whole frames at {:.4g} a second, as {} needs; change its "
            "length with --trim, or its rate with --fps",
            brief.fps_at(least).value(), limits.destination));
    }

    std::vector<int> strides{least};
    for (int stride = least + 1; brief.fps.value() / stride >= kLeastFps; ++stride) {
        const bool is_fewer =
            brief.frames_at(stride).count() < brief.frames_at(strides.back()).count();
        if (is_fewer && can_thin(stride) && is_short_enough(stride)) strides.push_back(stride);
    }
    return strides;
}

}  // namespace retrofx::jobs::fit
