#pragma once

#include <cstdint>
#include <string>

#include "json/value.h"

namespace retrofx::jobs {

/// Reads a file's size as people type it: "3MB", "2.5 mb", "500k", "10MiB", or a count of bytes.
/// `subject` names the value in an InputError.
std::int64_t read_byte_count(const json::Value& value, const std::string& subject);

/// Formats a size as "20 B", "12.3 kB" or "1.23 MB".
std::string in_units(std::int64_t bytes);

}  // namespace retrofx::jobs
