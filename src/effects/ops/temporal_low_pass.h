#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

/// A first-order temporal low-pass filter: a change is 90% complete after `seconds`, at any frame
/// rate. The first frame is unchanged.
Picture temporal_low_pass(const Builder& builder, const Picture& picture, const Signal& seconds);

}  // namespace retrofx::effects
