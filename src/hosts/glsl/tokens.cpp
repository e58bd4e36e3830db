#include "hosts/glsl/tokens.h"

#include <algorithm>
#include <optional>

namespace retrofx::hosts {

Tokens tokens_of(std::string_view code, const json::Location& first_line) {
    Tokens tokens;
    Token next{.location = {first_line.origin, first_line.line}, .starts_line = true};
    while (!code.empty()) {
        const std::optional<std::size_t> separator = graph::separator_length(code);
        if (!separator) next.location.fail("this comment is never closed");
        if (*separator > 0) {
            const std::string_view skipped = code.substr(0, *separator);
            next.location.line += static_cast<int>(std::ranges::count(skipped, '\n'));
            next.starts_line |= skipped == "\n";
            next.follows_space = true;
            code.remove_prefix(skipped.size());
        } else {
            const graph::Lexeme lexeme = graph::first_lexeme(code);
            next.kind = lexeme.kind;
            next.text = lexeme.text;
            tokens.push_back(next);
            next.starts_line = next.follows_space = false;
            code.remove_prefix(lexeme.text.size());
        }
    }
    return tokens;
}

}  // namespace retrofx::hosts
