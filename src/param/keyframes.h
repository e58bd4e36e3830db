#pragma once

#include <vector>

#include "json/value.h"
#include "param/animated.h"
#include "param/easing.h"

namespace retrofx::param {

struct Key {
    Animated time;  ///< In seconds. It may depend on the clip's duration.
    Animated value;
    Easing easing;  ///< Shapes the way into this key.
    json::Location location;
};

/// Holds before the first key and after the last. Two keys at one time make a jump.
Animated through_keys(std::vector<Key> keys);

}  // namespace retrofx::param
