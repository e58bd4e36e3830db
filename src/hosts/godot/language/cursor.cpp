#include "hosts/godot/language/cursor.h"

#include <algorithm>

namespace retrofx::hosts::godot {
namespace {

bool is_mark_of(const Token& token, std::string_view marks) {
    return token.text.size() == 1 && marks.find(token.text[0]) != std::string_view::npos;
}

}  // namespace

Cursor::Cursor(TokenSpan tokens, const json::Location& place)
    : rest_(tokens), end_{.location = tokens.empty() ? place : tokens.back().location} {}

const Token& Cursor::take() {
    if (is_done()) fail_expecting("more");
    const Token& token = rest_.front();
    rest_ = rest_.subspan(1);
    return token;
}

const Token& Cursor::take_name() {
    if (peek().kind != Token::Kind::Word) fail_expecting("a name");
    return take();
}

bool Cursor::take_if(std::string_view text) {
    if (peek() != text) return false;
    take();
    return true;
}

void Cursor::expect(std::string_view text) {
    if (!take_if(text)) fail_expecting(quote(text));
}

TokenSpan Cursor::take_until(std::string_view marks) {
    const TokenSpan start = rest_;
    std::vector<const Token*> open;
    while (!is_done() && !(open.empty() && is_mark_of(peek(), marks))) {
        const Token& token = take();
        if (is_mark_of(token, "([{")) {
            open.push_back(&token);
            if (open.size() > kMaxNesting) token.location.fail("brackets nest too deeply");
        } else if (is_mark_of(token, ")]}")) {
            if (open.empty()) token.location.fail("this " + quote(token.text) + " closes nothing");
            open.pop_back();
        }
    }
    if (!open.empty()) {
        open.back()->location.fail("this " + quote(open.back()->text) + " is never closed");
    }
    return start.first(start.size() - rest_.size());
}

TokenSpan Cursor::take_bracketed() {
    if (!is_mark_of(peek(), "([{")) fail_expecting("a bracket");
    const Token& open = take();
    const TokenSpan inside = take_until(")]}");
    if (is_done()) open.location.fail("this " + quote(open.text) + " is never closed");
    expect(open == "(" ? ")" : open == "[" ? "]" : "}");
    return inside;
}

void Cursor::fail_expecting(std::string_view expected) const {
    peek().location.fail("expected " + std::string(expected) +
                         (is_done() ? " after this" : ", not " + quote(peek().text)));
}

std::vector<TokenSpan> arguments_of(TokenSpan tokens) {
    std::vector<TokenSpan> arguments;
    if (tokens.empty()) return arguments;
    Cursor cursor(tokens, {});
    do {
        arguments.push_back(cursor.take_until(","));
    } while (cursor.take_if(","));
    return arguments;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

}  // namespace retrofx::hosts::godot
