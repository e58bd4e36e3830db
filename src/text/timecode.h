#pragma once

#include <string>
#include <string_view>

#include "base/time.h"

namespace retrofx::text {

/// Every character that a field of a timecode can show.
constexpr std::u32string_view kTimecodeCharacters = U"0123456789AMP";

/// Fills in %H, %I, %M, %S, %f (frames), %p and %%. As in "%-I", a dash drops the leading zero.
/// Any other field is an InputError.
std::string format_timecode(std::string_view format, double seconds, Rational fps);

/// Parses "19:42:10", or a number of seconds. Anything else is an InputError.
double parse_time_of_day(std::string_view text);

}  // namespace retrofx::text
