#include "jobs/size_cap/candidates.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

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

double aspect_of(Size size) {
    return 1.0 * std::max(size.width, size.height) / std::min(size.width, size.height);
}

bool allows_size(const Brief& brief, Size size) {
    if (brief.coder.is_video) size = {size.width + size.width % 2, size.height + size.height % 2};
    const Limits& limits = brief.limits;
    return is_within(size.width, limits.width) && is_within(size.height, limits.height) &&
           is_within(static_cast<double>(size.area()), limits.pixels) &&
           std::min(size.width, size.height) >= limits.min_side.value_or(0) &&
           is_within(aspect_of(size), limits.aspect);
}

/// Fitting only shrinks a picture and keeps its shape, so it cannot mend these.
void refuse_wrong_shape(const Brief& brief) {
    const Limits& limits = brief.limits;
    const Size asked = brief.asked.size;
    const double shorter = std::min(asked.width, asked.height);
    const double longer = std::max(asked.width, asked.height);
    const double min_side = limits.min_side.value_or(0);
    const bool is_narrow = !is_within(aspect_of(asked), limits.aspect);
    if (shorter >= min_side && !is_narrow) return;

    // The shorter side is padded a little past the limit, so that smaller sizes round to within it.
    const double padded = is_narrow ? std::min(1.02 * longer / *limits.aspect, longer) : shorter;
    const bool is_wide = asked.width >= asked.height;
    const double max_longer = (is_wide ? limits.width : limits.height).value_or(longer);
    const double scale = std::max(min_side / padded, std::min(max_longer / longer, 1.0));
    Size advised{static_cast<int>(std::ceil(longer * scale - 1e-6)),
                 static_cast<int>(std::ceil(padded * scale - 1e-6))};
    if (!is_wide) std::swap(advised.width, advised.height);
    throw InputError(fmt::format("the picture is {}, and {} takes no {}; use --size {}{}",
                                 to_string(asked), limits.destination,
                                 is_narrow
                                     ? fmt::format("shape longer than {} to 1", *limits.aspect)
                                     : fmt::format("side under {} pixels", min_side),
                                 to_string(advised), is_narrow ? ", which adds bars" : ""));
}

void refuse_too_short(const Brief& brief) {
    const double min_seconds = brief.limits.min_seconds.value_or(0);
    if (brief.seconds_at(1) + kTimeSlack >= min_seconds) return;
    const double enough = seconds_at(first_frame_from(min_seconds, brief.fps), brief.fps);
    throw InputError(fmt::format(
        "the clip lasts {:.6g} s, and {} takes at least {} s; lengthen it with --duration {:.6g}",
        brief.seconds_at(1), brief.limits.destination, min_seconds, enough));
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

/// Those of `strides` at which some size keeps to the limit on the pixels of all frames.
std::vector<int> within_total_pixels(const Brief& brief, std::vector<int> strides) {
    if (!brief.limits.total_pixels) return strides;
    const Size smallest = sizes_for(brief).back();
    std::erase_if(strides, [&](int stride) { return !allows(brief, smallest, stride); });
    if (strides.empty()) {
        const double frames =
            std::floor(*brief.limits.total_pixels / static_cast<double>(smallest.area()));
        refuse_length(brief, frames / brief.fps.value() + brief.hold,
                      fmt::format("{:.15g} pixels in all its frames", *brief.limits.total_pixels));
    }
    return strides;
}

}  // namespace

std::vector<Size> sizes_for(const Brief& brief) {
    const Size asked = brief.asked.size;
    if (asked == brief.limits.size) return {asked};
    refuse_wrong_shape(brief);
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
    if (brief.limits.pixels) {
        const double scale = std::sqrt(*brief.limits.pixels / static_cast<double>(shape.area()));
        sizes.push_back(
            with_width(shape, std::max(static_cast<int>(shape.width * scale + 1e-6), 1)));
    }
    if (brief.limits.height) sizes.push_back(with_height(shape, rounded(*brief.limits.height)));
    std::erase_if(sizes, [&](Size size) {
        return longer(size) < kLeastSide || size.width > asked.width || size.height > asked.height;
    });
    sizes.push_back(asked);

    std::erase_if(sizes, [&](Size size) { return !allows_size(brief, size); });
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
    refuse_too_short(brief);
    if (brief.frames.count() == 1) return within_total_pixels(brief, {1});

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
    return within_total_pixels(brief, std::move(strides));
}

}  // namespace retrofx::jobs::fit
