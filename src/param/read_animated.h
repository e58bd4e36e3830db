#pragma once

#include <string>

#include "json/value.h"
#include "param/animated.h"
#include "param/scope.h"
#include "param/spec.h"

namespace retrofx::param {

/// The range limit for an unbounded value, such as a var.
constexpr double kUnbounded = 1e300;

/// Reads a number, a point or a colour from a constant, an expression, a var or keyframes. A
/// constant out of range is an error, and an animated value is clamped. `subject` names the value
/// in messages.
Animated read_animated(const Spec& spec, const std::string& subject, const json::Value& value,
                       Scope& scope);

}  // namespace retrofx::param
