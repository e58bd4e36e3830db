#include "hosts/effect_file/code.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "graph/glsl.h"
#include "hosts/glsl/diagnostics.h"

namespace retrofx::hosts::effect_file {
namespace {

using graph::Access;

/// The libraries that effect files may include. The functions that docs/shaders/effect-files.md
/// lists are a stable API. The other functions, and the other files of lib/, may change.
const std::vector<std::string> kLibraries{"lib/color.glsl", "lib/random.glsl"};

/// Words that are refused because they would affect the whole pass that the effect is fused into.
const std::map<std::string, std::string> kRefused{
    {"uniform", "an effect has no uniforms; list its params in the table at the top"},
    {"discard", "an effect cannot discard; return an alpha of 0"},
    {"gl_FragCoord", "an effect has no gl_FragCoord; use uv * kSize"}};

void check_directive(std::span<const Token> line) {
    const Token& name = line.front();
    if (name == "version" || name == "extension" || name == "line") {
        name.location.fail("an effect has no #" + name.text);
    }
    const bool has_operand = line.size() > 1 && !line[1].starts_line;
    if (name == "define" && !has_operand) name.location.fail("#define needs a name");
    if (!name.text.starts_with("include")) return;
    const auto is_named = [&](const std::string& library) {
        return line[1] == '"' + library + '"';
    };
    if (!has_operand || std::ranges::none_of(kLibraries, is_named)) {
        name.location.fail("an effect can include only " + quote_choices(kLibraries));
    }
}

std::string text_of(const Tokens& tokens) {
    std::string code;
    int line = 1;
    for (const Token& token : tokens) {
        if (token.starts_line) {
            code.append(token.location.line - line, '\n');
            line = token.location.line;
        } else if (token.follows_space && !code.ends_with('#')) {
            code += ' ';
        }
        code += token.text;
    }
    return code + '\n';
}

/// Whether a name clashes with the planner's macros, or the globals that they use.
bool is_planner_name(std::string_view name) {
    const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    static const std::set<std::string_view> fixed{"PACKED",       "EACH_PIXEL",  "TEXTURE_PARAMS",
                                                  "THIS_TEXTURE", "block_index", "read_texel",
                                                  "read_bilinear"};
    if (fixed.contains(name)) return true;
    return stem != name && (stem == "of_pixel" || stem == "of_block" || stem == "texture" ||
                            stem == "nearest" || stem == "texture_info");
}

/// Whether a name is also a swizzle or a member of Params. The planner renames globals with macros,
/// which would also change `uv.x` and `p.time`.
bool is_member_name(const std::string& name) {
    return (name.size() <= 4 && name.find_first_not_of("xyzwrgbastpq") == std::string::npos) ||
           name == "time" || name == "frame" || name == "seed" || name == "grid";
}

}  // namespace

std::optional<Access> access_to(const std::string& image, const Tokens& tokens) {
    const bool warps = std::ranges::count(tokens, image + "_position", &Token::text) > 0;
    std::optional<Access> access;
    const Token* plain_read = nullptr;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool is_color = tokens[i] == image + "_color";
        const bool is_plain = is_color && i + 2 < tokens.size() && tokens[i + 2] == ")";
        if (is_plain) plain_read = &tokens[i];
        if (is_plain || tokens[i] == image + "_size") access = access.value_or(Access::Pixel);
        if ((is_color && !is_plain) || tokens[i] == image + "_texel") {
            if (warps && image == "input") {
                tokens[i].location.fail(
                    "an effect that has input_position() reads the picture "
                    "only as input_color(), with no argument");
            }
            access = Access::Texture;
        }
    }
    if (plain_read != nullptr && (access == Access::Texture || image != "input")) {
        plain_read->location.fail(
            fmt::format("this effect reads {} at positions of its own, so write {}_color(uv)",
                        quote(image), image));
    }
    return warps ? Access::Warp : access;
}

std::string member_name(const std::string& name) {
    return "param_" + name;
}

std::string code_of(Tokens tokens, const param::Table& values) {
    std::set<std::string> holders;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (kRefused.contains(token.text)) token.location.fail(kRefused.at(token.text));
        if (i > 0 && tokens[i - 1] == "#") check_directive(std::span(tokens).subspan(i));
        if (i > 0 && tokens[i - 1] == "Params") holders.insert(token.text);
    }

    const std::vector<std::string> globals = graph::Snippet(text_of(tokens)).declared;
    for (std::size_t i = tokens.size(); i-- > 1;) {
        std::string& name = tokens[i].text;
        const bool is_member = tokens[i - 1] == ".";
        if (is_member && i > 1 && holders.contains(tokens[i - 2].text) &&
            param::find(values, name) != nullptr) {
            name = member_name(name);
        } else if (is_planner_name(name) ||
                   (!is_member && is_member_name(name) && std::ranges::count(globals, name) > 0)) {
            name = "own_" + name;
        }
    }
    return text_of(tokens);
}

std::string explained(std::string message) {
    for (const std::string& library : kLibraries) {
        const graph::Snippet snippet(graph::shader_file(library));
        for (const std::string& name : snippet.declared) {
            if (message.find(fmt::format("'stage0_{}' : no matching", name)) == std::string::npos)
                continue;
            message += fmt::format("; yours hides the one in {}, so give it another name", library);
        }
    }
    return in_authors_words(
        std::move(message),
        {{"'stage0_", "'"}, {"\"stage0_", "\""}, {"'own_", "'"}, {"'param_", "'"}});
}

}  // namespace retrofx::hosts::effect_file
