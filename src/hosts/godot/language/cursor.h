#pragma once

#include <span>

#include "hosts/glsl/tokens.h"

namespace retrofx::hosts::godot {

using TokenSpan = std::span<const Token>;

/// How deeply brackets, macros and constants may nest.
constexpr int kMaxNesting = 200;

/// Reads tokens in order. An unexpected token throws InputError.
class Cursor {
public:
    /// Errors are reported at `place` if `tokens` is empty.
    Cursor(TokenSpan tokens, const json::Location& place);

    bool is_done() const { return rest_.empty(); }
    TokenSpan rest() const { return rest_; }
    /// Returns an empty token past the end.
    const Token& peek(std::size_t ahead = 0) const {
        return ahead < rest_.size() ? rest_[ahead] : end_;
    }

    const Token& take();
    const Token& take_name();
    bool take_if(std::string_view text);
    void expect(std::string_view text);
    /// Takes tokens up to the first of the characters in `marks` outside brackets, or to the end.
    TokenSpan take_until(std::string_view marks);
    /// Takes the next bracketed group, and returns its contents.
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
