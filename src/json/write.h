#pragma once

#include <string>

#include "json/value.h"

namespace retrofx::json {

std::string to_line(const Value& value);

/// Indented wherever a value is too long for one line, with a final line break.
std::string to_document(const Value& value);

}  // namespace retrofx::json
