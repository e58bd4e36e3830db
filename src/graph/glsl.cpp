#include "graph/glsl.h"

#include <cctype>

#include "base/embedded.h"
#include "base/error.h"
#include "base/strings.h"

namespace retrofx::graph {
namespace {

bool is_word_part(char each) {
    return std::isalnum(static_cast<unsigned char>(each)) != 0 || each == '_';
}

/// Splits GLSL into words and single punctuation characters, dropping comments.
std::vector<std::string_view> tokens_of(std::string_view code) {
    std::vector<std::string_view> tokens;
    while (!code.empty()) {
        std::size_t length = 1;
        if (code.starts_with("//")) {
            length = code.find('\n');
        } else if (code.starts_with("/*")) {
            length = std::min(code.find("*/"), code.size()) + 2;
        } else if (std::isspace(static_cast<unsigned char>(code[0])) == 0) {
            while (is_word_part(code[0]) && length < code.size() && is_word_part(code[length])) {
                ++length;
            }
            tokens.push_back(code.substr(0, length));
        }
        code.remove_prefix(std::min(length, code.size()));
    }
    return tokens;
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
            if (line.starts_with("#define ")) macros.emplace(tokens_of(line).at(2));
            if (!line.starts_with('#')) without_directives += line;
        }
        code += '\n';
        without_directives += '\n';
    }

    const std::vector<std::string_view> everything = tokens_of(code);
    for (std::size_t i = 1; i < everything.size(); ++i) {
        if (everything[i - 1] == ".") members.emplace(everything[i]);
    }

    // Outside all brackets, a declared name follows its type or a comma, and precedes ( = ; , [ {.
    const std::vector<std::string_view> tokens = tokens_of(without_directives);
    int depth = 0;
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        const char first = tokens[i][0];
        if (first == '(' || first == '{') ++depth;
        if (first == ')' || first == '}') --depth;
        const std::string_view before = tokens[i - 1];
        const bool follows_type = (is_word_part(before[0]) && before != "const") || before == "]";
        if (depth == 0 && is_word_part(first) && (follows_type || before == ",") &&
            tokens[i + 1].find_first_of("(=;,[{") == 0) {
            declared.emplace(tokens[i]);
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
