#include "hosts/godot/language/arrays.h"

#include <fmt/core.h>

#include "base/strings.h"
#include "hosts/godot/language/translate.h"

namespace retrofx::hosts::godot {
namespace {

constexpr std::string_view kBuiltInTypes =
    "bool bvec2 bvec3 bvec4 int ivec2 ivec3 ivec4 uint uvec2 uvec3 uvec4 float vec2 vec3 vec4 "
    "mat2 mat3 mat4";

/// A bracket that is still open.
struct Bracket {
    std::size_t start = 0;
    std::size_t commas = 0;
    bool is_initializer = false;  ///< If it is a literal, it initialises a declaration.
};

bool is_struct(const Definition& definition) {
    return definition.tokens[0] == "struct";
}

/// The types of a struct's members. An array member gives its element type.
std::vector<std::string> member_types_of(const Definition& definition) {
    std::vector<std::string> types;
    Cursor whole(TokenSpan(definition.tokens).subspan(2), {});
    for (Cursor members(whole.take_bracketed(), {}); !members.is_done(); members.take_if(";")) {
        if (members.peek() == ";") continue;
        if (is_precision(members.peek().text)) members.take();
        const std::string& type = members.take().text;
        types.insert(types.end(), arguments_of(members.take_until(";")).size(),
                     type_named(type) ? type : glsl_name(type));
    }
    return types;
}

bool precedes_value(const Token& token) {
    return token.kind == Token::Kind::Mark ? !is_one_of(token.text, {")", ";", "}"})
                                           : token == "return";
}

/// Whether the tokens end like "a[2] =" or "float[2] a =". Godot has no arrays of arrays, so an
/// array literal can follow those only in a declaration.
bool ends_in_declaration(TokenSpan tokens) {
    const std::size_t size = tokens.size();
    return size >= 3 && tokens.back() == "=" &&
           (tokens[size - 2] == "]" || tokens[size - 3] == "]" ||
            type_named(tokens[size - 3].text));
}

}  // namespace

ArrayLiterals::ArrayLiterals(const Outline& outline) {
    for (const Definition& definition : outline.definitions) {
        if (is_struct(definition)) {
            member_types_[definition.tokens[1].text] = member_types_of(definition);
        } else {
            read(definition);
        }
    }
}

void ArrayLiterals::read(const Definition& definition) {
    const TokenSpan tokens = definition.tokens;
    std::vector<Bracket> open;
    bool follows_statement = false;  // Blocks end after a statement; literals do not.
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        bool ends_statement = is_one_of(token.text, {";", "{", ":"});
        if (is_one_of(token.text, {"(", "[", "{"})) {
            const bool is_initializer =
                open.empty() || open.back().is_initializer || ends_in_declaration(tokens.first(i));
            const bool is_body = open.empty() && !definition.function.empty();
            open.push_back({i, 0, token == "{" && is_initializer && !is_body});
        } else if (token == "," && !open.empty()) {
            ++open.back().commas;
        } else if (is_one_of(token.text, {")", "]", "}"}) && !open.empty()) {
            const Bracket closed = open.back();
            open.pop_back();
            const bool is_literal =
                token == "}" && !follows_statement && precedes_value(tokens[closed.start - 1]);
            ends_statement = token == "}" && !is_literal;
            const bool is_whole_value =
                i + 1 < tokens.size() && is_one_of(tokens[i + 1].text, {",", ";", ")", "}"});
            if (is_literal && !(closed.is_initializer && is_whole_value)) {
                // A constant expression cannot call a function, so a struct member uses a typed
                // constructor.
                const auto called = !open.empty() && tokens[open.back().start] == "("
                                        ? member_types_.find(tokens[open.back().start - 1].text)
                                        : member_types_.end();
                const bool is_member = is_whole_value && called != member_types_.end() &&
                                       open.back().commas < called->second.size();
                replacements_[&tokens[closed.start]] =
                    is_member ? called->second[open.back().commas] + "[]("
                              : std::string(kArrayFunction) + "(";
                replacements_[&token] = ")";
                if (!is_member) lengths_.insert(closed.commas + 1);
            }
        }
        follows_statement = ends_statement;
    }
}

const std::string* ArrayLiterals::replacement_of(const Token& token) const {
    const auto found = replacements_.find(&token);
    return found == replacements_.end() ? nullptr : &found->second;
}

std::string ArrayLiterals::overloads_for(const std::string& type) const {
    std::string code;
    for (const std::size_t length : lengths_) {
        std::vector<std::string> items(length);
        for (std::size_t i = 0; i < length; ++i) items[i] = fmt::format("a{}", i);
        code += fmt::format("{0}[{1}] {2}({0} {3}) {{ return {0}[]({4}); }}\n", type, length,
                            kArrayFunction, join(items, ", " + type + " "), join(items, ", "));
    }
    return code;
}

std::string ArrayLiterals::built_in_overloads() const {
    std::string code;
    for (const std::string_view type : split(kBuiltInTypes, ' ')) {
        code += overloads_for(std::string(type));
    }
    return code;
}

std::string ArrayLiterals::overloads_after(const Definition& definition) const {
    return is_struct(definition) ? overloads_for(glsl_name(definition.tokens[1].text)) : "";
}

}  // namespace retrofx::hosts::godot
