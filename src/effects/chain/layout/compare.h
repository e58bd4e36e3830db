#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

/// A preset's key "compare".
param::Spec compare_spec();

/// Shows `before` on the left of `after`, in an image of `size`. Both have the same output size,
/// which for "side" is half as wide.
Picture compared(const Builder& builder, const std::string& mode, const Picture& before,
                 const Picture& after, Size size);

}  // namespace retrofx::effects
