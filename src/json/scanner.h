#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "json/value.h"

namespace retrofx::json {

struct Position {
    int line = 0;
    int column = 0;  ///< In characters, not bytes.
};

/// The result of a pre-pass that provides what nlohmann::json does not.
struct Scanned {
    std::string strict;            ///< The text with comments and trailing commas blanked.
    std::vector<Position> starts;  ///< The start of each key and value, in order.
};

/// `start` is the location of the first byte. Throws a specific error for common typing mistakes,
/// such as a curly quote, that the library would report only as a syntax error.
Scanned scan(std::string_view text, const Location& start);

/// The line and column of the byte at `offset`.
Location locate(std::string_view text, std::size_t offset, Location start);

}  // namespace retrofx::json
