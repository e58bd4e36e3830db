#pragma once

#include <vector>

#include "graph/plan.h"
#include "preset/composition.h"

namespace retrofx::jobs {

/// The plans that draw the clip, in order, each with its span cut to the clip. Needs no GL.
std::vector<graph::Plan> plan_clip(const preset::Composition& composition, graph::Fusing fusing);

/// Works out every moving value in every frame, to find one that has no result, such as 1 / 0.
/// A very long clip is sampled.
void check_all_frames(const preset::Composition& composition);

}  // namespace retrofx::jobs
