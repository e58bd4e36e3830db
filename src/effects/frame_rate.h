#pragma once

#include <optional>
#include <string>

#include "base/time.h"
#include "param/setting.h"

namespace retrofx::effects {

param::Spec frame_rate_spec(std::string help);

/// Nothing if it was left out.
std::optional<Rational> read_frame_rate(const param::Setting& setting);

}  // namespace retrofx::effects
