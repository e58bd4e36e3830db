#pragma once

// The lexer for GLSL and the shading languages that resemble it.

#include <cstddef>
#include <optional>
#include <string_view>

namespace retrofx::graph {

enum class TokenKind {
    Word,
    Number,  ///< With any suffix.
    Text,    ///< With its quotes.
    Mark,    ///< A whole operator, such as "<<=", or any other byte.
};

struct Lexeme {
    TokenKind kind = TokenKind::Mark;
    std::string_view text;
};

/// The length of the one comment, whitespace character or line continuation that starts `code`.
/// Returns 0 if a token starts there, and nullopt for an unterminated comment. `code` is not empty.
std::optional<std::size_t> separator_length(std::string_view code);

/// The token that starts `code`, whose separator_length() must be 0.
Lexeme first_lexeme(std::string_view code);

}  // namespace retrofx::graph
