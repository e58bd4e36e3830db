#include "graph/glsl_lexer.h"

#include <algorithm>
#include <cctype>

namespace retrofx::graph {
namespace {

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

std::size_t line_comment_length(std::string_view code) {
    std::size_t end = code.find('\n');
    while (end != std::string_view::npos && code[end - 1] == '\\') end = code.find('\n', end + 1);
    return std::min(end, code.size());
}

}  // namespace

std::optional<std::size_t> separator_length(std::string_view code) {
    if (code.starts_with("//")) return line_comment_length(code);
    if (code.starts_with("/*")) {
        const std::size_t end = code.find("*/", 2);
        if (end == std::string_view::npos) return std::nullopt;
        return end + 2;
    }
    // C2 A0 is a no-break space, common in code copied from a web page.
    if (code.starts_with("\\\n") || code.starts_with("\xc2\xa0")) return 2;
    return std::isspace(static_cast<unsigned char>(code[0])) != 0 ? 1 : 0;
}

Lexeme first_lexeme(std::string_view code) {
    if (is_digit(code[0]) || (code[0] == '.' && code.size() > 1 && is_digit(code[1]))) {
        return {TokenKind::Number, code.substr(0, number_length(code))};
    }
    if (is_word_part(code[0])) {
        return {TokenKind::Word, {code.begin(), std::ranges::find_if_not(code, is_word_part)}};
    }
    if (code[0] == '"') {
        const std::size_t end = code.find_first_of("\"\n", 1);
        if (end != std::string_view::npos && code[end] == '"') {
            return {TokenKind::Text, code.substr(0, end + 1)};
        }
    }
    for (const std::string_view each : kOperators) {
        if (code.starts_with(each)) return {TokenKind::Mark, code.substr(0, each.size())};
    }
    return {TokenKind::Mark, code.substr(0, 1)};
}

}  // namespace retrofx::graph
