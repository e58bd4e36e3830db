#pragma once

#include <string>

#include "json/value.h"
#include "param/animated.h"
#include "param/scope.h"

namespace retrofx::param {

/// Compiles a formula such as "heat + 0.1 * sin(2 * pi * t)". Mistakes, and results that are not
/// finite, are InputErrors at `location`.
Animated compile_expression(const std::string& formula, const json::Location& location,
                            Scope& scope);

}  // namespace retrofx::param
