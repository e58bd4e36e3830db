#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/glsl_lexer.h"
#include "json/value.h"

namespace retrofx::hosts {

/// A token of a shader, with its source location.
struct Token {
    using Kind = graph::TokenKind;

    Kind kind = Kind::Mark;
    std::string text;
    json::Location location;
    bool starts_line = false;  ///< Starts a logical line; a trailing backslash joins two lines.
    bool follows_space = false;

    bool operator==(std::string_view other) const { return text == other; }
};

using Tokens = std::vector<Token>;

/// Tokenises code, dropping comments. Throws only for an unterminated comment.
Tokens tokens_of(std::string_view code, const json::Location& first_line);

}  // namespace retrofx::hosts
