#pragma once

#include <vector>

#include "json/value.h"
#include "param/animated.h"
#include "param/easing.h"

namespace retrofx::param {

struct Key {
    Animated time;  ///< In seconds. It may depend on the clip's duration.
    Animated value;
    Easing easing;  ///< The easing from the previous keyframe to this one.
    json::Location location;
};

/// Interpolates between keyframes, holding the first and last values outside their range. Two
/// keyframes at the same time make a jump.
Animated through_keys(std::vector<Key> keys);

}  // namespace retrofx::param
