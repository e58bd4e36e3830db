#pragma once

#include <string>
#include <string_view>

#include "json/value.h"

namespace retrofx::json {

/// Rewrites the parts of `text` in which `after` differs from `before`, and keeps the comments and
/// layout of the rest. `before` must have been parsed from `text`.
std::string edited(std::string_view text, const Value& before, const Value& after);

}  // namespace retrofx::json
