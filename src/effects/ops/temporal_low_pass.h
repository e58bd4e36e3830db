#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

/// Follows the picture slowly: a change is 90% done after `seconds`. The frame rate does not
/// matter, and the first frame is as it is.
Picture temporal_low_pass(const Builder& builder, const Picture& picture, const Signal& seconds);

}  // namespace retrofx::effects
