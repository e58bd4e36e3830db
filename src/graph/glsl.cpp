#include "graph/glsl.h"

#include <algorithm>

#include "base/embedded.h"
#include "base/error.h"
#include "base/strings.h"
#include "graph/glsl_lexer.h"

namespace retrofx::graph {
namespace {

/// The tokens of `code`. An unterminated comment runs to the end.
std::vector<Lexeme> lexemes_of(std::string_view code) {
    std::vector<Lexeme> lexemes;
    while (!code.empty()) {
        const std::size_t separator = separator_length(code).value_or(code.size());
        if (separator == 0) lexemes.push_back(first_lexeme(code));
        code.remove_prefix(separator > 0 ? separator : lexemes.back().text.size());
    }
    return lexemes;
}

void append_once(const std::string& path, std::set<std::string>& done, std::string& code) {
    if (!done.insert(path).second) return;
    const Snippet snippet(shader_file(path));
    for (const std::string& dependency : snippet.includes) append_once(dependency, done, code);
    code += snippet.code;
}

}  // namespace

std::string_view shader_file(const std::string& path) {
    const auto text = find_embedded("shaders/" + path);
    expect(text.has_value(), "the shader " + path + " is embedded");
    return *text;
}

Snippet::Snippet(std::string_view source) {
    std::string without_directives;
    for (const std::string_view line : split(source, '\n')) {
        if (line.starts_with("#include")) {
            includes.emplace_back(split(line, '"').at(1));
        } else {
            code += line;
            if (line.starts_with("#define ")) macros.emplace(lexemes_of(line).at(2).text);
            if (!line.starts_with('#')) without_directives += line;
        }
        code += '\n';
        without_directives += '\n';
    }

    const std::vector<Lexeme> everything = lexemes_of(code);
    for (std::size_t i = 1; i < everything.size(); ++i) {
        if (everything[i - 1].text == ".") members.emplace(everything[i].text);
    }

    // Outside all brackets, a declared name follows its type or a comma, and precedes ( = ; , [ {.
    const std::vector<Lexeme> tokens = lexemes_of(without_directives);
    int depth = 0;
    bool is_const = false;
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        const char first = tokens[i].text[0];
        if (first == '(' || first == '{') ++depth;
        if (first == ')' || first == '}') --depth;
        const auto [before_kind, before] = tokens[i - 1];
        if (depth == 0) is_const = before == "const" || (is_const && before != ";");
        const bool follows_type =
            (before_kind == TokenKind::Word && before != "const") || before == "]";
        if (depth == 0 && tokens[i].kind == TokenKind::Word && (follows_type || before == ",") &&
            tokens[i + 1].text.find_first_of("(=;,[{") == 0 &&
            std::ranges::count(declared, tokens[i].text) == 0) {
            declared.emplace_back(tokens[i].text);
            has_variables |= !is_const && tokens[i + 1].text.find_first_of("({") != 0;
        }
    }
}

std::string with_dependencies(const std::vector<std::string>& includes) {
    std::set<std::string> done;
    std::string code;
    for (const std::string& path : includes) append_once(path, done, code);
    return code;
}

}  // namespace retrofx::graph
