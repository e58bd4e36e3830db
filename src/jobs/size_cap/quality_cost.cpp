#include "jobs/size_cap/quality_cost.h"

#include <algorithm>
#include <cmath>

#include "scene/picture.h"

namespace retrofx::jobs::size_cap {
namespace {

/// Holds a size or a rate that the user named until the rest has become plainly poor.
constexpr double kLossOfFixed = 1;

double loss_off_grid(Size size, Size grid) {
    if (is_on_grid(size, grid)) return 0;
    const double rows_per_row = 1.0 * size.height / grid.height;
    if (rows_per_row > 1) return 0.2 / rows_per_row;
    // Pixel art suffers from any shrinking, and a fine capture hardly at all.
    const double blurring = scene::retro_pixel(grid) == 1 ? 0.2 : 0;
    return blurring + (grid.height % size.height == 0 ? 0 : 0.02);
}

double loss_of_size(const Constraints& constraints, Size size) {
    const double smallness = std::sqrt(480.0 * 270 / static_cast<double>(size.area()));
    if (size == constraints.asked.size) return smallness;
    const bool is_padded =
        constraints.codec_model.is_video && (size.width % 2 != 0 || size.height % 2 != 0);
    return smallness + loss_off_grid(size, constraints.grid) + (is_padded ? 0.1 : 0) +
           (constraints.size_is_fixed ? kLossOfFixed : 0);
}

double loss_of_rate(const Constraints& constraints, int stride) {
    const double fps = constraints.fps.value() / stride;
    const double slowness = kSmoothFps / fps;
    const double loss = (constraints.codec_model.is_video ? 0.3 : 0.5) * std::pow(slowness, 1.3) +
                        3 * std::max(slowness - 1, 0.0);
    if (stride == 1) return loss;

    const double centiseconds = 100 / fps;
    const bool is_uneven = constraints.codec_model.format == media::Format::Gif &&
                           std::abs(centiseconds - std::round(centiseconds)) > 0.02;
    // A step here and there is then a frame shorter or longer than the rest.
    const bool has_remainder = constraints.frames.count() % stride != 0;
    return loss + (is_uneven ? 0.02 : 0) + (has_remainder ? (constraints.loops ? 0.05 : 0.01) : 0) +
           (constraints.rate_is_fixed ? kLossOfFixed : 0);
}

double loss_of_quality(const Constraints& constraints, double quality) {
    if (!constraints.codec_model.has_quality()) return 0;
    const double damage =
        constraints.codec_model.damage(std::min(quality, constraints.asked.quality));
    const double smear = std::max(damage, 0.0);
    return 0.55 * std::exp2(1.4 * damage) + 2 * smear * smear;
}

}  // namespace

double loss_of(const Constraints& constraints, const Candidate& candidate) {
    return loss_of_size(constraints, candidate.size) + loss_of_rate(constraints, candidate.stride) +
           loss_of_quality(constraints, candidate.quality);
}

}  // namespace retrofx::jobs::size_cap
