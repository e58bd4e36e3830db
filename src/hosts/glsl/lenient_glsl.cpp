#include "hosts/glsl/lenient_glsl.h"

#include <algorithm>
#include <set>
#include <span>

#include "graph/glsl.h"

namespace retrofx::hosts {
namespace {

using Words = std::set<std::string>;

const Words kNumeric{"bool",  "int",   "uint",  "float", "vec2",  "vec3",  "vec4",
                     "ivec2", "ivec3", "ivec4", "uvec2", "uvec3", "uvec4", "bvec2",
                     "bvec3", "bvec4", "mat2",  "mat3",  "mat4"};

const Words kNeverFolded{"acosh",
                         "asinh",
                         "atanh",
                         "cosh",
                         "determinant",
                         "floatBitsToInt",
                         "floatBitsToUint",
                         "intBitsToFloat",
                         "inverse",
                         "matrixCompMult",
                         "sinh",
                         "tanh",
                         "transpose",
                         "uintBitsToFloat",
                         "packHalf2x16",
                         "packUnorm2x16",
                         "unpackHalf2x16",
                         "unpackUnorm2x16"};

/// Splits tokens into runs: one for each directive, and one for the code between two directives.
std::vector<std::span<Token>> runs_of(Tokens& tokens) {
    std::vector<std::span<Token>> runs;
    for (auto start = tokens.begin(); start != tokens.end();) {
        const auto end = std::find_if(start + 1, tokens.end(), [&](const Token& token) {
            return token.starts_line && (*start == "#" || token == "#");
        });
        runs.emplace_back(start, end);
        start = end;
    }
    return runs;
}

/// Implements zero_declarations(), one run at a time.
class Zeroing {
public:
    void pass_over(std::span<Token> run) {
        const bool is_directive = run[0] == "#";
        if (is_directive && run.size() > 2 && run[1] == "define") {
            macros_.insert(run[2].text);
            if (run.size() == 4 && types_.contains(run[3].text)) types_.insert(run[2].text);
        }
        // Until a macro opens a block, its body could be a list of struct members, so it is
        // skipped.
        bool is_code = !is_directive;
        for (std::size_t i = 0; i < run.size(); ++i) {
            const auto before = [&](std::size_t steps) {
                return i >= steps ? std::string_view(run[i - steps].text) : ";";
            };
            if (run[i] == "struct" || (run[i] == "{" && before(2) == "uniform"))
                is_in_struct_ = true;
            if (run[i] == "}") is_in_struct_ = false;
            is_code |= run[i] == "{";
            if (is_in_struct_ || !types_.contains(run[i].text)) continue;

            const bool starts_statement = before(1) == ";" || before(1) == "{" || before(1) == "}";
            const bool starts_loop = before(2) == "for" && before(1) == "(";
            if (starts_loop || (is_code && starts_statement))
                declare(run[i].text, run.subspan(i + 1));
        }
    }

private:
    /// Adds initialisers to the declarators that `rest` starts with, such as "a, b = f(1, 2), c;".
    /// Parameter lists are skipped.
    void declare(const std::string& type, std::span<Token> rest) const {
        if (rest.size() < 2 || rest[0].kind != Token::Kind::Word || rest[1] == "(") return;
        std::vector<Token*> bare;
        int depth = 0;
        for (std::size_t i = 1, name = 0; i < rest.size() && depth >= 0; ++i) {
            if (rest[i] == "{" || rest[i] == "}" || rest[i] == "for") return;
            if (rest[i] == ";" && depth > 0) return;
            if (rest[i] == "(" || rest[i] == "[") ++depth;
            if (rest[i] == ")" || rest[i] == "]") --depth;
            if (depth != 0 || (rest[i] != "," && rest[i] != ";")) continue;
            if (i == name + 1 && !macros_.contains(rest[name].text)) bare.push_back(&rest[name]);
            name = i + 1;
            if (rest[i] != ";") continue;
            for (Token* each : bare) each->text += " = " + type + "(0)";
            return;
        }
    }

    Words types_ = kNumeric;
    Words macros_;
    bool is_in_struct_ = false;
};

void define_power(std::string& glsl) {
    if (glsl.find("pow(") == std::string::npos) return;
    // Insert at the first declaration, since #extension lines must precede all declarations.
    glsl.insert(glsl.find("uniform vec4 values"), graph::shader_file("hosts/integer_powers.glsl"));
}

}  // namespace

void zero_declarations(Tokens& tokens) {
    Zeroing zeroing;
    for (const std::span<Token> run : runs_of(tokens)) zeroing.pass_over(run);
}

void relax_constants(Tokens& tokens) {
    Words unfolded = kNeverFolded;
    const auto is_unfolded = [&](const Token& token) { return unfolded.contains(token.text); };
    for (auto start = tokens.begin(); start != tokens.end();) {
        start = std::find(start, tokens.end(), "const");
        const auto end = std::find_if(
            start, tokens.end(), [](const Token& token) { return token == ";" || token == "{"; });
        if (std::any_of(std::find(start, end, "="), end, is_unfolded)) {
            start->text.clear();
            for (auto name = start; name + 1 != end; ++name) {
                if (name->kind == Token::Kind::Word && name[1] == "=") unfolded.insert(name->text);
            }
        }
        start = end;
    }
}

Tokens with_macros_redefinable(Tokens tokens) {
    Tokens result;
    Words defined;
    for (const std::span<Token> run : runs_of(tokens)) {
        const bool defines = run.size() > 2 && run[0] == "#" && run[1] == "define";
        if (defines && !defined.insert(run[2].text).second) {
            std::ranges::move(tokens_of("#undef " + run[2].text, run[0].location),
                              std::back_inserter(result));
        }
        std::ranges::move(run, std::back_inserter(result));
    }
    return result;
}

Compiled with_integer_powers(Compiled compiled) {
    define_power(compiled.vertex);
    define_power(compiled.fragment);
    return compiled;
}

}  // namespace retrofx::hosts
