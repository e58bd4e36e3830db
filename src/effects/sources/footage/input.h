#pragma once

#include <string_view>

#include "effects/effect.h"

namespace retrofx::effects {

constexpr std::string_view kInputType = "input";

/// A preset's key "input".
param::Spec input_spec();

}  // namespace retrofx::effects
