#include "hosts/glsl/tokens.h"

#include <algorithm>
#include <cctype>

namespace retrofx::hosts {
namespace {

using Kind = Token::Kind;

constexpr std::string_view kOperators[] = {
    "<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&",
    "||",  "^^",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"};

bool is_digit(char each) {
    return std::isdigit(static_cast<unsigned char>(each)) != 0;
}

bool is_word_part(char each) {
    return std::isalnum(static_cast<unsigned char>(each)) != 0 || each == '_';
}

std::size_t number_length(std::string_view code) {
    const bool is_hex = code.starts_with("0x") || code.starts_with("0X");
    std::size_t length = 1;
    for (; length < code.size(); ++length) {
        const char each = code[length];
        const bool signs_exponent =
            !is_hex && (each == '+' || each == '-') && std::tolower(code[length - 1]) == 'e';
        if (!is_word_part(each) && each != '.' && !signs_exponent) break;
    }
    return length;
}

/// The kind and the length of the token that `code` starts with.
std::pair<Kind, std::size_t> measure(std::string_view code) {
    if (is_digit(code[0]) || (code[0] == '.' && code.size() > 1 && is_digit(code[1]))) {
        return {Kind::Number, number_length(code)};
    }
    if (is_word_part(code[0])) {
        return {Kind::Word, std::ranges::find_if_not(code, is_word_part) - code.begin()};
    }
    if (code[0] == '"') {
        const std::size_t end = code.find_first_of("\"\n", 1);
        if (end != std::string_view::npos && code[end] == '"') return {Kind::Text, end + 1};
    }
    for (const std::string_view each : kOperators) {
        if (code.starts_with(each)) return {Kind::Mark, each.size()};
    }
    return {Kind::Mark, 1};
}

std::size_t line_comment_length(std::string_view code) {
    std::size_t end = code.find('\n');
    while (end != std::string_view::npos && code[end - 1] == '\\') end = code.find('\n', end + 1);
    return std::min(end, code.size());
}

}  // namespace

Tokens tokens_of(std::string_view code, const json::Location& first_line) {
    Tokens tokens;
    Token next{.location = {first_line.origin, first_line.line}, .starts_line = true};
    const auto skip = [&](std::size_t length) {
        next.location.line += static_cast<int>(std::ranges::count(code.substr(0, length), '\n'));
        code.remove_prefix(length);
        next.follows_space = true;
    };
    while (!code.empty()) {
        if (code.starts_with("//")) {
            skip(line_comment_length(code));
        } else if (code.starts_with("/*")) {
            const std::size_t end = code.find("*/", 2);
            if (end == std::string_view::npos) next.location.fail("this comment is never closed");
            skip(end + 2);
        } else if (code.starts_with("\\\n") || code.starts_with("\xc2\xa0")) {
            skip(2);  // C2 A0 is a no-break space, common in code copied from a web page.
        } else if (std::isspace(static_cast<unsigned char>(code[0])) != 0) {
            next.starts_line |= code[0] == '\n';
            skip(1);
        } else {
            const auto [kind, length] = measure(code);
            next.kind = kind;
            next.text = code.substr(0, length);
            tokens.push_back(next);
            code.remove_prefix(length);
            next.starts_line = next.follows_space = false;
        }
    }
    return tokens;
}

}  // namespace retrofx::hosts
