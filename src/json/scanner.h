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

/// What the JSON library cannot do by itself.
struct Scanned {
    std::string strict;            ///< The text with comments and trailing commas blanked.
    std::vector<Position> starts;  ///< Of each key and value, in order.
};

/// `start` says where the text begins. Names the typing mistakes that the library would only
/// call a syntax error, such as a curly quote.
Scanned scan(std::string_view text, const Location& start);

/// Where the byte at `offset` is.
Location locate(std::string_view text, std::size_t offset, Location start);

}  // namespace retrofx::json
