#pragma once

#include <span>

#include "hosts/glsl/tokens.h"

namespace retrofx::hosts::godot {

using TokenSpan = std::span<const Token>;

/// How deeply brackets, macros and constants may nest.
constexpr int kMaxNesting = 200;

/// Reads tokens in turn. What it does not expect is an InputError.
class Cursor {
public:
    /// With no tokens, errors point to `place`.
    Cursor(TokenSpan tokens, const json::Location& place);

    bool is_done() const { return rest_.empty(); }
    TokenSpan rest() const { return rest_; }
    /// Past the end, a token with no text.
    const Token& peek(std::size_t ahead = 0) const {
        return ahead < rest_.size() ? rest_[ahead] : end_;
    }

    const Token& take();
    const Token& take_name();
    bool take_if(std::string_view text);
    void expect(std::string_view text);
    /// Up to the first of these one-letter marks that is outside brackets, or else to the end.
    TokenSpan take_until(std::string_view marks);
    /// What is inside the bracket that comes next.
    TokenSpan take_bracketed();

    [[noreturn]] void fail_expecting(std::string_view expected) const;

private:
    TokenSpan rest_;
    Token end_;
};

/// Splits at the commas outside brackets.
std::vector<TokenSpan> arguments_of(TokenSpan tokens);

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

}  // namespace retrofx::hosts::godot
