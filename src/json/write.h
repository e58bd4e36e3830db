#pragma once

#include <string>

#include "json/value.h"

namespace retrofx::json {

std::string to_line(const Value& value);

/// Pretty-prints a value, keeping short containers on one line, and adds a final newline.
std::string to_document(const Value& value);

}  // namespace retrofx::json
