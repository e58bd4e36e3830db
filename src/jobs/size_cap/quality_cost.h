#pragma once

#include "jobs/size_cap/constraints.h"

namespace retrofx::jobs::size_cap {

/// Motion looks choppy below this rate. It is just under 59.94 / 4.
constexpr double kSmoothFps = 14.9;

/// Added to quality_cost() at a size that is too small for the look's detail.
constexpr double kLostDetailCost = 0.4;

/// How much worse than the ideal a candidate looks. Going from 960 to 480 pixels wide costs 0.5.
/// The size, rate and quality terms are convex, so the minimum lowers each a little before it
/// lowers any one by much.
double quality_cost(const Constraints& constraints, const Candidate& candidate);

/// Whether the height is an integer multiple of the grid's.
inline bool is_on_grid(Size size, Size grid) {
    return size.height % grid.height == 0;
}

}  // namespace retrofx::jobs::size_cap
