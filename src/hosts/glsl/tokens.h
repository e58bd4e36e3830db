#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "json/value.h"

namespace retrofx::hosts {

/// A piece of a language of C's family.
struct Token {
    enum class Kind {
        Word,
        Number,  ///< With any suffix.
        Text,    ///< With its quotes.
        Mark,    ///< A whole operator, such as "<<=", or any other byte.
    };

    Kind kind = Kind::Mark;
    std::string text;
    json::Location location;
    bool starts_line = false;  ///< As a preprocessor counts lines: a backslash joins two.
    bool follows_space = false;

    bool operator==(std::string_view other) const { return text == other; }
};

using Tokens = std::vector<Token>;

/// Comments are left out. It fails only for one that is never closed.
Tokens tokens_of(std::string_view code, const json::Location& first_line);

}  // namespace retrofx::hosts
