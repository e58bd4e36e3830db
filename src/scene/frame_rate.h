#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "base/time.h"
#include "param/setting.h"

namespace retrofx::scene {

param::Spec frame_rate_spec(std::string help);

/// Returns nullopt if the key is absent.
std::optional<Rational> read_frame_rate(const param::Setting& setting);

/// How many frames a render of this length has.
inline FrameIndex frames_in(double seconds, Rational fps) {
    return std::llround(seconds * fps.value() + kTimeSlack);
}

}  // namespace retrofx::scene
