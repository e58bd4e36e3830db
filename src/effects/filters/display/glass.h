#pragma once

namespace retrofx::effects {

/// The most distortion by lib/glass.glsl with which a stage may define GENTLE_WARP.
constexpr double kMaxGentleCurve = 0.15;

}  // namespace retrofx::effects
