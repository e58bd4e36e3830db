#pragma once

#include <string>

#include "json/value.h"
#include "param/animated.h"
#include "param/scope.h"
#include "param/spec.h"

namespace retrofx::param {

/// The bound of a value that has none, such as a var.
constexpr double kUnbounded = 1e300;

/// Reads a number, a point or a colour: a constant, expressions, a var or keys. A constant outside
/// the range is an error; what moves is held inside it. `subject` names it in messages.
Animated read_animated(const Spec& spec, const std::string& subject, const json::Value& value,
                       Scope& scope);

}  // namespace retrofx::param
