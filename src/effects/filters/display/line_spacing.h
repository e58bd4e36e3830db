#pragma once

namespace retrofx::effects {

/// With fewer output rows per scanline than this, resolvable() in lib/nyquist.glsl mostly fades the
/// lines out.
constexpr double kMinRowsPerLine = 2.3;

}  // namespace retrofx::effects
