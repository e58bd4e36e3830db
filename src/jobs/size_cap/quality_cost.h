#pragma once

#include "jobs/size_cap/constraints.h"

namespace retrofx::jobs::size_cap {

/// Below this, motion looks choppy. A quarter of 59.94 passes.
constexpr double kSmoothFps = 14.9;

/// Added to loss_of() at a size too small for the look's detail.
constexpr double kLossOfDetail = 0.4;

/// How much worse than the ideal a choice looks. Going from 960 to 480 pixels wide costs 0.5.
/// Each part grows ever faster, so the least sum takes a little of each before much of any.
double loss_of(const Constraints& constraints, const Candidate& candidate);

/// Whether each row of the grid gets the same whole number of rows.
inline bool is_on_grid(Size size, Size grid) {
    return size.height % grid.height == 0;
}

}  // namespace retrofx::jobs::size_cap
