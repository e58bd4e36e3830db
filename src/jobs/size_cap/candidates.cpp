#include "jobs/size_cap/candidates.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "base/error.h"
#include "jobs/render/page_defaults.h"

namespace retrofx::jobs::size_cap {
namespace {

constexpr int kMinSide = 64;  // Applies to the longer side.
constexpr double kMinFps = 4.99;
/// A clip that meets a frame count limit only below this rate is refused as too long.
constexpr double kMinFpsForLength = 9.99;

int rounded(double side) {
    return std::max(1, static_cast<int>(std::lround(side)));
}

double aspect_of(Size size) {
    return 1.0 * std::max(size.width, size.height) / std::min(size.width, size.height);
}

bool allows_size(const Constraints& constraints, Size size) {
    if (constraints.format->is_video())
        size = {size.width + size.width % 2, size.height + size.height % 2};
    const Limits& limits = constraints.limits;
    return is_within(size.width, limits.width) && is_within(size.height, limits.height) &&
           is_within(static_cast<double>(size.area()), limits.pixels) &&
           std::min(size.width, size.height) >= limits.min_side.value_or(0) &&
           is_within(aspect_of(size), limits.aspect);
}

/// Fitting only shrinks frames and keeps their aspect ratio, so it cannot fix a frame that is too
/// small or too narrow.
void refuse_wrong_shape(const Constraints& constraints) {
    const Limits& limits = constraints.limits;
    const Size asked = constraints.asked.size;
    const double shorter = std::min(asked.width, asked.height);
    const double longer = std::max(asked.width, asked.height);
    const double min_side = limits.min_side.value_or(0);
    const bool is_narrow = !is_within(aspect_of(asked), limits.aspect);
    if (shorter >= min_side && !is_narrow) return;

    // The shorter side gets a 2% margin, so that smaller sizes stay within the limit when rounded.
    const double padded = is_narrow ? std::min(1.02 * longer / *limits.aspect, longer) : shorter;
    const bool is_wide = asked.width >= asked.height;
    const double max_longer = (is_wide ? limits.width : limits.height).value_or(longer);
    const double scale = std::max(min_side / padded, std::min(max_longer / longer, 1.0));
    Size advised{static_cast<int>(std::ceil(longer * scale - 1e-6)),
                 static_cast<int>(std::ceil(padded * scale - 1e-6))};
    if (!is_wide) std::swap(advised.width, advised.height);
    throw InputError(fmt::format("the frame size is {}, and {} takes no {}; use --size {}{}",
                                 to_string(asked), limits.destination,
                                 is_narrow
                                     ? fmt::format("aspect ratio over {} to 1", *limits.aspect)
                                     : fmt::format("side under {} pixels", min_side),
                                 to_string(advised), is_narrow ? ", which adds bars" : ""));
}

void refuse_too_short(const Constraints& constraints) {
    const double min_seconds = constraints.limits.min_seconds.value_or(0);
    if (constraints.seconds_at(1) + kTimeSlack >= min_seconds) return;
    const double enough =
        seconds_at(first_frame_from(min_seconds, constraints.fps), constraints.fps);
    throw InputError(fmt::format(
        "the clip lasts {:.6g} s, and {} takes at least {} s; lengthen it with --duration {:.6g}",
        constraints.seconds_at(1), constraints.limits.destination, min_seconds, enough));
}

/// Suggests flags that shorten the clip, excluding its hold, to `max_seconds`.
std::string advice_to_shorten(const Constraints& constraints, double max_seconds) {
    const auto [start, speed, bounces] = constraints.source_timing;
    // A length is rounded to whole frames, and a bounce makes N frames into 2N - 2.
    FrameIndex frames = frame_showing(max_seconds, constraints.fps);
    if (frames <= 0) return "shorten output.hold, and the clip with --trim";
    if (bounces) frames = frames / 2 + 1;
    const double exact = seconds_at(frames, constraints.fps);
    const double tenths = std::floor(std::min(exact, max_seconds) * 10 + kTimeSlack) / 10;
    const double kept = tenths > 0 ? tenths : exact;
    return fmt::format("pick a part with --trim {:.10g}:{:.10g}{}, or --duration {:.10g}", start,
                       start + speed.source_seconds(kept),
                       constraints.length_is_fixed ? " in place of --duration" : "", kept);
}

[[noreturn]] void refuse_length(const Constraints& constraints, double max_seconds,
                                const std::string& why) {
    throw InputError(fmt::format(
        "the clip lasts {:.6g} s{}, and {} takes at most {}; {}", constraints.seconds_at(1),
        constraints.hold > 0 ? " with its hold" : "", constraints.limits.destination, why,
        advice_to_shorten(constraints, max_seconds - constraints.hold)));
}

/// Keeps the strides at which some size is within Limits::total_pixels.
std::vector<int> within_total_pixels(const Constraints& constraints, std::vector<int> strides) {
    if (!constraints.limits.total_pixels) return strides;
    const Size smallest = sizes_for(constraints).back();
    std::erase_if(strides, [&](int stride) { return !allows(constraints, smallest, stride); });
    if (strides.empty()) {
        const double frames =
            std::floor(*constraints.limits.total_pixels / static_cast<double>(smallest.area()));
        refuse_length(
            constraints, frames / constraints.fps.value() + constraints.hold,
            fmt::format("{:.15g} pixels in all its frames", *constraints.limits.total_pixels));
    }
    return strides;
}

}  // namespace

std::vector<Size> sizes_for(const Constraints& constraints) {
    const Size asked = constraints.asked.size;
    if (asked == constraints.limits.size) return {asked};
    refuse_wrong_shape(constraints);
    const Size shape = shape_of(asked, constraints.grid);
    const auto longer = [](Size size) { return std::max(size.width, size.height); };

    std::vector<Size> sizes;
    // Round numbers, 2 to 4% apart.
    for (int side = kMinSide; side < longer(asked);
         side += static_cast<int>(std::bit_floor(side / 24U))) {
        sizes.push_back(asked.width >= asked.height ? with_width(shape, side)
                                                    : with_height(shape, side));
    }
    for (int times = 1; times <= 16; ++times) {
        sizes.push_back(with_height(shape, constraints.grid.height * times));
        if (constraints.grid.height % times == 0) {
            sizes.push_back(with_height(shape, constraints.grid.height / times));
        }
    }
    if (constraints.limits.width)
        sizes.push_back(with_width(shape, rounded(*constraints.limits.width)));
    if (constraints.limits.pixels) {
        const double scale =
            std::sqrt(*constraints.limits.pixels / static_cast<double>(shape.area()));
        sizes.push_back(
            with_width(shape, std::max(static_cast<int>(shape.width * scale + 1e-6), 1)));
    }
    if (constraints.limits.height)
        sizes.push_back(with_height(shape, rounded(*constraints.limits.height)));
    std::erase_if(sizes, [&](Size size) {
        return longer(size) < kMinSide || size.width > asked.width || size.height > asked.height;
    });
    sizes.push_back(asked);

    std::erase_if(sizes, [&](Size size) { return !allows_size(constraints, size); });
    if (sizes.empty()) {
        throw InputError(fmt::format(
            "{} allows no size with the aspect ratio of {} and a side of {} pixels or more",
            constraints.limits.destination, to_string(asked), kMinSide));
    }
    std::ranges::sort(sizes, std::greater(),
                      [](Size size) { return std::pair(size.area(), size.width); });
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    return sizes;
}

std::vector<int> strides_for(const Constraints& constraints) {
    const Limits& limits = constraints.limits;
    const auto is_short_enough = [&](int stride) {
        return is_within(constraints.seconds_at(stride) - kTimeSlack, limits.seconds);
    };
    if (!is_short_enough(1)) {
        refuse_length(constraints, *limits.seconds, fmt::format("{} s", *limits.seconds));
    }
    refuse_too_short(constraints);
    if (constraints.frames.count() == 1) return within_total_pixels(constraints, {1});

    int min = constraints.asked.stride;
    // The rate cannot fall further once only one frame is left.
    const auto can_drop_frames = [&](int stride) {
        return constraints.frames_at(stride).count() > 1;
    };
    while (!is_within(constraints.fps_at(min).value(), limits.fps) && can_drop_frames(min)) ++min;
    while (!is_within(static_cast<double>(constraints.frames_at(min).count()), limits.frames)) {
        if (constraints.fps.value() / (min + 1) < kMinFpsForLength) {
            const double fps = constraints.fps.value() / min;
            const double seconds = *limits.frames / fps;
            refuse_length(constraints, seconds + constraints.hold,
                          fmt::format("{} frames, which last {:.4g} s at {:.4g} a second",
                                      *limits.frames, seconds, fps));
        }
        ++min;
    }
    if (!is_short_enough(min) || constraints.frames_at(min).empty()) {
        throw InputError(fmt::format(
            "the clip does not come to whole frames at {:.4g} a second, as {} needs; change its "
            "length with --trim, or its rate with --fps",
            constraints.fps_at(min).value(), limits.destination));
    }

    const double min_fps = limits.min_fps.value_or(0);
    if (constraints.fps_at(min).value() < min_fps) {
        throw InputError(fmt::format(
            "the clip has {:.4g} frames a second, and {} takes at least {}; use --fps {}",
            constraints.fps_at(min).value(), limits.destination, min_fps, std::max(min_fps, 30.0)));
    }

    std::vector<int> strides{min};
    for (int stride = min + 1;
         constraints.fps.value() / stride >= std::max<double>(kMinFps, min_fps); ++stride) {
        const bool is_fewer =
            constraints.frames_at(stride).count() < constraints.frames_at(strides.back()).count();
        if (is_fewer && can_drop_frames(stride) && is_short_enough(stride))
            strides.push_back(stride);
    }
    return within_total_pixels(constraints, std::move(strides));
}

}  // namespace retrofx::jobs::size_cap
