#include "hosts/glsl/old_glsl.h"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "base/strings.h"
#include "graph/glsl.h"
#include "hosts/glsl/lenient_glsl.h"

namespace retrofx::hosts {
namespace {

using WordViews = std::set<std::string_view>;

constexpr std::string_view kRenamed = "renamed_";

WordViews words_in(std::string_view list) {
    const std::vector<std::string_view> words = split(list, ' ');
    return {words.begin(), words.end()};
}

const WordViews kTypes = words_in(
    "void bool int uint float vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 "
    "mat2 mat3 mat4 sampler2D struct");

/// Words reserved in GLSL 4.50 that can only be identifiers in these formats.
const WordViews kAlwaysNames = words_in(
    "active atomic_uint buffer cast class coherent common enum external filter fixed half "
    "image1D image2D image3D imageBuffer imageCube input interface long namespace noinline output "
    "partition patch precise public readonly resource restrict sample shared short subroutine "
    "superp template this union using volatile writeonly");

/// Words that are keywords in WebGL 2, but were ordinary identifiers before it.
const WordViews kOnceNames = words_in(
    "case centroid dmat2 dmat3 dmat4 double dvec2 dvec3 dvec4 flat layout noperspective smooth "
    "uint uvec2 uvec3 uvec4");

/// Newer built-in functions. An author's own definition can clash in return type or qualifiers.
const WordViews kNewerFunctions = words_in(
    "acosh asinh atanh bitCount bitfieldExtract bitfieldInsert bitfieldReverse cosh determinant "
    "findLSB findMSB fma frexp inverse isinf isnan ldexp max3 mid3 min3 modf noise1 noise2 noise3 "
    "noise4 outerProduct packSnorm4x8 packUnorm4x8 round roundEven sinh tanh transpose trunc "
    "unpackSnorm4x8 unpackUnorm4x8");

constexpr std::pair<std::string_view, std::string_view> kDropped[] = {
    {"gl_FragColor", "retrofx_color"},
    {"texture2D", "retrofx_texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DLod", "textureLod"},
    {"texture2DLodEXT", "textureLod"},
    {"texture2DGradEXT", "textureGrad"},
    {"textureCube", "texture"},
    {"attribute", "in"},
    {"gl_FragData", "retrofx_unused_outputs"},
};

bool spells(std::span<const Token> tokens, std::initializer_list<std::string_view> words) {
    return tokens.size() >= words.size() && std::equal(words.begin(), words.end(), tokens.begin());
}

/// A heuristic, without parsing: `name` follows a type, or precedes "=" as a later declarator does.
bool declares(const Tokens& tokens, std::string_view name) {
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        if (tokens[i] != name) continue;
        const bool is_in_macro = i > 1 && tokens[i - 2] == "define";
        const bool follows_type = !tokens[i].starts_line && kTypes.contains(tokens[i - 1].text);
        if ((follows_type && !is_in_macro) || tokens[i + 1] == "=") return true;
    }
    return false;
}

void replace(Tokens& tokens, std::string_view word, std::string_view replacement) {
    for (Token& token : tokens) {
        if (token == word) token.text = replacement;
    }
}

std::string renamed(std::string_view name) {
    return std::string(kRenamed).append(name);
}

/// GLSL 4.50 includes everything that those extensions provided.
void drop_versions_and_extensions(Tokens& tokens) {
    bool drops = false;
    for (std::span<Token> rest = tokens; !rest.empty(); rest = rest.subspan(1)) {
        if (rest[0].starts_line) {
            drops = spells(rest, {"#", "version"}) || spells(rest, {"#", "extension"});
        }
        if (drops) rest[0].text.clear();
    }
}

void replace_first_output(Tokens& tokens) {
    for (std::span<Token> rest = tokens; !rest.empty(); rest = rest.subspan(1)) {
        if (spells(rest, {"gl_FragData", "["}) && rest.size() > 2 &&
            rest[2].kind == Token::Kind::Word)
            rest[2].location.fail("gl_FragData needs a plain number as its index");
        if (!spells(rest, {"gl_FragData", "[", "0", "]"})) continue;
        rest[0].text = "gl_FragColor";
        for (Token& token : rest.subspan(1, 3)) token.text.clear();
    }
}

/// Renames with a macro, because such a function is often inside an #if that newer versions skip.
Tokens with_own_functions_renamed(const Tokens& tokens) {
    Tokens result;
    bool is_directive = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        Token token = tokens[i];
        if (token.starts_line) is_directive = token == "#";
        if (!is_directive && i > 0 && kTypes.contains(tokens[i - 1].text) &&
            kNewerFunctions.contains(token.text) &&
            spells(std::span(tokens).subspan(i + 1), {"("})) {
            const std::string macro = fmt::format("#ifndef {0}\n#define {0} {1}\n#endif",
                                                  token.text, renamed(token.text));
            std::ranges::move(tokens_of(macro, token.location), std::back_inserter(result));
            token.starts_line = true;
        }
        result.push_back(std::move(token));
    }
    return result;
}

}  // namespace

SourceMap modern_source_map(const json::Location& file, Varyings varyings) {
    SourceMap source_map(file);
    source_map.add_generated("#version 450");
    if (varyings == Varyings::In) source_map.add_generated("#define RETROFX_FRAGMENT");
    source_map.add_generated(graph::shader_file("hosts/old_glsl.glsl"));
    return source_map;
}

Tokens modernised(Tokens tokens, Varyings varyings) {
    drop_versions_and_extensions(tokens);
    replace_first_output(tokens);
    for (const auto& [word, replacement] : kDropped) replace(tokens, word, replacement);
    replace(tokens, "varying", varyings == Varyings::In ? "in" : "out");

    WordViews names = kAlwaysNames;
    std::ranges::copy_if(kOnceNames, std::inserter(names, names.end()),
                         [&](std::string_view word) { return declares(tokens, word); });
    for (Token& token : tokens) {
        if (names.contains(token.text)) token.text = renamed(token.text);
    }
    relax_constants(tokens);
    zero_declarations(tokens);
    return with_own_functions_renamed(with_macros_redefinable(std::move(tokens)));
}

void adopt_color_output(Tokens& tokens) {
    std::string output;
    for (auto token = tokens.begin();
         (token = std::find(token, tokens.end(), "out")) != tokens.end(); ++token) {
        const auto end = std::find_if(token, tokens.end(), [](const Token& each) {
            return each == ";" || each == "," || each == ")";
        });
        if (end == tokens.end() || *end != ";" || end - token < 3 || *(end - 2) != "vec4") continue;
        if (output.empty()) output = (end - 1)->text;
        if (*(end - 1) != output) continue;
        auto start = token;
        while (start != tokens.begin() && !start->starts_line && *(start - 1) != ";")
            --start;  // A layout.
        std::for_each(start, end + 1, [](Token& each) { each.text.clear(); });
    }
    if (!output.empty()) replace(tokens, output, "gl_FragColor");
}

std::string authors_name(std::string_view name) {
    if (name.starts_with(kRenamed)) {
        const std::string_view word = name.substr(kRenamed.size());
        if (kAlwaysNames.contains(word) || kOnceNames.contains(word)) return std::string(word);
    }
    return std::string(name);
}

void drop_uniforms(Tokens& tokens, const std::set<std::string>& names) {
    const auto is_given = [&](const Token& token) { return names.contains(token.text); };
    for (auto start = tokens.begin(); start != tokens.end();) {
        start = std::find(start, tokens.end(), "uniform");
        const auto end = std::find_if(start, tokens.end(), [](const Token& token) {
            return token == ";" || token == "," || token == "#";
        });
        if (end != tokens.end() && *end == ";" && std::any_of(start, end, is_given)) {
            std::for_each(start, end + 1, [](Token& token) { token.text.clear(); });
        }
        start = end;
    }
}

void alias(Tokens& tokens, std::string_view word, std::string_view replacement) {
    if (!declares(tokens, word)) replace(tokens, word, replacement);
}

std::string unset_uniform_warning(std::string_view name, const json::Location& file) {
    return file.prefix(
        fmt::format("nothing in this format sets the uniform {}, so it is 0", quote(name)));
}

}  // namespace retrofx::hosts
