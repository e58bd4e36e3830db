#pragma once

#include <vector>

#include "graph/plan.h"
#include "preset/composition.h"

namespace retrofx::jobs {

/// The plans that draw the clip, in order, with their spans clamped to it. Needs no GL context.
std::vector<graph::Plan> plan_clip(const preset::Composition& composition, graph::Fusing fusing);

/// Evaluates every animated value at every frame, to find errors such as division by zero. A very
/// long clip is sampled.
void check_all_frames(const preset::Composition& composition);

}  // namespace retrofx::jobs
