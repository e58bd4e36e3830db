#include "jobs/size_cap/quality_cost.h"

#include <algorithm>
#include <cmath>

#include "scene/picture.h"

namespace retrofx::jobs::size_cap {
namespace {

/// Protects a size or rate that the user set until the other settings have become plainly poor.
constexpr double kFixedSettingCost = 1;

double off_grid_cost(Size size, Size grid) {
    if (is_on_grid(size, grid)) return 0;
    const double rows_per_row = 1.0 * size.height / grid.height;
    if (rows_per_row > 1) return 0.2 / rows_per_row;
    // Any downscaling blurs pixel art, but hardly affects a high-resolution capture.
    const double blurring = scene::retro_pixel(grid) == 1 ? 0.2 : 0;
    return blurring + (grid.height % size.height == 0 ? 0 : 0.02);
}

double size_cost(const Constraints& constraints, Size size) {
    const double smallness = std::sqrt(480.0 * 270 / static_cast<double>(size.area()));
    if (size == constraints.asked.size) return smallness;
    const bool is_padded =
        constraints.format->is_video() && (size.width % 2 != 0 || size.height % 2 != 0);
    return smallness + off_grid_cost(size, constraints.grid) + (is_padded ? 0.1 : 0) +
           (constraints.size_is_fixed ? kFixedSettingCost : 0);
}

double rate_cost(const Constraints& constraints, int stride) {
    const double fps = constraints.fps.value() / stride;
    const double slowness = kSmoothFps / fps;
    const double cost = (constraints.format->is_video() ? 0.3 : 0.5) * std::pow(slowness, 1.3) +
                        3 * std::max(slowness - 1, 0.0);
    if (stride == constraints.asked.stride) return cost;

    const double ticks = constraints.codec_model().ticks_per_second / fps;
    const bool is_uneven = std::abs(ticks - std::round(ticks)) > 0.02;
    // With a remainder, some steps are one frame shorter or longer than the rest.
    const bool has_remainder = constraints.frames.count() % stride != 0;
    return cost + (is_uneven ? 0.02 : 0) + (has_remainder ? (constraints.loops ? 0.05 : 0.01) : 0) +
           (constraints.rate_is_fixed ? kFixedSettingCost : 0);
}

double compression_cost(const Constraints& constraints, double quality) {
    if (!constraints.format->has_quality) return 0;
    const double damage =
        constraints.codec_model().damage(std::min(quality, constraints.asked.quality));
    const double smear = std::max(damage, 0.0);
    return 0.55 * std::exp2(1.4 * damage) + 2 * smear * smear;
}

}  // namespace

double quality_cost(const Constraints& constraints, const Candidate& candidate) {
    return size_cost(constraints, candidate.size) + rate_cost(constraints, candidate.stride) +
           compression_cost(constraints, candidate.quality);
}

}  // namespace retrofx::jobs::size_cap
