#include "hosts/godot/language/translate.h"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "graph/glsl.h"
#include "hosts/glsl/diagnostics.h"
#include "hosts/godot/language/arrays.h"

namespace retrofx::hosts::godot {
namespace {

constexpr std::string_view kPrefix = "gdUser";

bool is_keyword(const std::string& word) {
    return type_named(word) || is_sampler_type(word) ||
           is_one_of(word, {"void",    "true",   "false",  "if",      "else",  "for",      "while",
                            "do",      "switch", "case",   "default", "break", "continue", "return",
                            "discard", "const",  "struct", "in",      "out",   "inout"});
}

std::string prelude_of(const Features& features) {
    return std::string(graph::shader_file("lib/color.glsl")) +
           std::string(graph::shader_file("hosts/godot_common.glsl")) +
           std::string(graph::shader_file(features.is_spatial ? "hosts/godot_spatial.glsl"
                                                              : "hosts/godot_canvas.glsl"));
}

/// Godot's built-in variables, which are the prelude's upper-case names.
std::set<std::string> built_ins_of(const std::string& prelude) {
    std::set<std::string> names;
    for (const Token& token : tokens_of(prelude, {})) {
        if (token.kind != Token::Kind::Word) continue;
        if (std::ranges::none_of(token.text, [](char each) { return std::islower(each) != 0; })) {
            names.insert(token.text);
        }
    }
    return names;
}

std::string number_text(const Token& token, int version) {
    const Constant constant = number_of(token);
    const double value = constant.numbers[0];
    if (constant.is_integer) {
        const bool is_unsigned = std::tolower(token.text.back()) == 'u';
        return fmt::format("{:.0f}{}", value, is_unsigned ? "u" : "");
    }
    // Godot 3 rounds literals to six digits, which changes the pattern of fract(sin(x) *
    // 43758.5453).
    return version == 3 ? fmt::format("{:.5e}", value) : fmt::format("{:.16e}", value);
}

std::string declaration(const Variable& variable, std::string_view type, std::string_view name) {
    return fmt::format("{} {}{};", type, name,
                       variable.count > 0 ? fmt::format("[{}]", variable.count) : "");
}

class Translator {
public:
    Translator(const Outline& outline, const Features& features, const ScreenReads& reads)
        : outline_(outline),
          features_(features),
          reads_(reads),
          arrays_(outline),
          prelude_(prelude_of(features)),
          built_ins_(built_ins_of(prelude_)) {}

    Compiled translate() const {
        const SourceMap vertex = stage("vertex");
        const SourceMap fragment = stage("fragment");
        try {
            return compile(vertex, fragment, Dialect::OpenGl);
        } catch (const InputError& error) {
            throw InputError(in_authors_words(error.what(), {{kPrefix, ""},
                                                             {kArrayFunction, "{...}"},
                                                             {"host_screen_lod", "textureLod"},
                                                             {"host_screen", "texture"},
                                                             {"host_smoothstep", "smoothstep"}}));
        }
    }

private:
    SourceMap stage(const std::string& name) const {
        const bool is_vertex = name == "vertex";
        SourceMap source_map(outline_.location);
        source_map.add_generated(is_vertex ? "#version 450\n#define in_vertex_stage"
                                           : "#version 450");
        source_map.add_generated(switches());
        source_map.add_generated(prelude_);
        for (const Uniform& uniform : outline_.uniforms) {
            const std::string type = is_sampler_type(uniform.type) ? "sampler2D" : uniform.type;
            source_map.add("uniform " + declaration(uniform, type, glsl_name(uniform.name)),
                           uniform.location);
        }
        const std::string copies = add_varyings(source_map, is_vertex);
        source_map.add_generated(arrays_.built_in_overloads());
        for (const Definition* definition : outline_.needed_by(name)) {
            source_map.add(rewritten(*definition));
            source_map.add_generated(arrays_.overloads_after(*definition));
        }

        const std::string call = outline_.function(name) != nullptr ? glsl_name(name) + "();" : "";
        const bool is_textured = features_.color_use != ColorUse::None;
        source_map.add_generated(fmt::format(
            "void main() {{ {} host_finish(); }}",
            is_vertex ? call + copies
                      : copies + (is_textured ? "COLOR *= texture(TEXTURE, UV);" : "") + call));
        return source_map;
    }

    std::string switches() const {
        const auto has_mode = [&](const char* mode) { return outline_.modes.contains(mode); };
        const bool places_itself = features_.uses("POSITION");
        const std::pair<const char*, bool> all[] = {
            {"is_3", features_.version == 3},
            {"has_backdrop", features_.has_backdrop()},
            {"adds", features_.blend == Blend::Add || features_.blend == Blend::Subtract},
            {"multiplies", features_.blend == Blend::Multiply},
            {"is_premultiplied", features_.blend == Blend::Premultiplied},
            {"replaces", features_.blend == Blend::Disabled},
            {"skips_transform", has_mode("skip_vertex_transform")},
            {"places_itself", places_itself},
            {"is_screen_quad", places_itself && !features_.uses("PROJECTION_MATRIX")},
            {"cuts_out",
             features_.uses("ALPHA_SCISSOR") || features_.uses("ALPHA_SCISSOR_THRESHOLD")},
        };
        std::string code;
        for (const auto& [name, is_set] : all) {
            code += fmt::format("const bool host_{} = {};\n", name, is_set);
        }
        return code;
    }

    /// Declares each varying as a plain variable, since Godot lets either stage write it. Returns
    /// the code that copies the variables to or from the real varyings.
    std::string add_varyings(SourceMap& source_map, bool is_vertex) const {
        std::string copies;
        for (const Varying& varying : outline_.varyings) {
            const Type type = *type_named(varying.type);
            const std::string name = glsl_name(varying.name);
            const std::string link = "link_" + name;
            std::string link_type = varying.type;
            if (type.scalar == Scalar::Bool) {
                link_type = type.rows == 1 ? "int" : fmt::format("ivec{}", type.rows);
            }
            source_map.add(declaration(varying, varying.type, name), varying.location);
            source_map.add(
                fmt::format("{} {} {}",
                            varying.is_flat || type.scalar != Scalar::Float ? "flat" : "",
                            is_vertex ? "out" : "in", declaration(varying, link_type, link)),
                varying.location);
            for (std::size_t i = 0; i < std::max<std::size_t>(varying.count, 1); ++i) {
                const std::string item = varying.count > 0 ? fmt::format("[{}]", i) : "";
                copies += is_vertex
                              ? fmt::format("{} = {}({});", link + item, link_type, name + item)
                              : fmt::format("{} = {}({});", name + item, varying.type, link + item);
            }
        }
        return copies;
    }

    Tokens rewritten(const Definition& definition) const {
        const TokenSpan tokens = definition.tokens;
        Tokens result;
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (is_precision(tokens[i].text)) continue;
            Token token = tokens[i];
            const bool is_called = i + 1 < tokens.size() && tokens[i + 1] == "(";
            const bool is_member = i > 0 && tokens[i - 1] == ".";
            if (const std::string* replacement = arrays_.replacement_of(tokens[i])) {
                token.text = *replacement;
            } else if (token.kind == Token::Kind::Number) {
                token.text = number_text(token, features_.version);
            } else if (token.kind == Token::Kind::Word && !is_keyword(token.text)) {
                if (!is_called || (outline_.callables.contains(token.text) && !is_member)) {
                    token.text = variable_name(token.text);
                } else if (!definition.function.empty()) {
                    token.text = function_name(tokens[i]);
                }
            } else if (token == "#") {
                token.location.fail("a directive must start its line");
            }
            token.follows_space = true;
            token.starts_line =
                !result.empty() && (token.location.line != result.back().location.line ||
                                    token.location.origin != result.back().location.origin);
            result.push_back(std::move(token));
        }
        return result;
    }

    std::string variable_name(const std::string& name) const {
        if (built_ins_.contains(name) && !outline_.names.contains(name)) return name;
        return glsl_name(name);
    }

    /// Redirects the built-in functions that the prelude replaces.
    std::string function_name(const Token& name) const {
        const bool is_blurred = reads_.blurred.contains(&name);
        if (is_blurred && name == "texture") return "host_screen";
        if (is_blurred && name == "textureLod") return "host_screen_lod";
        return name == "smoothstep" ? "host_smoothstep" : name.text;
    }

    const Outline& outline_;
    const Features& features_;
    const ScreenReads& reads_;
    ArrayLiterals arrays_;
    std::string prelude_;
    std::set<std::string> built_ins_;
};

}  // namespace

std::string glsl_name(const std::string& name) {
    // Swizzles stay unchanged: only type analysis could distinguish them from members, and none is
    // reserved.
    if (!swizzle_of(name).empty()) return name;
    std::string result(kPrefix);
    for (const char each : name) {
        if (each == '_' && result.back() == '_') result += kPrefix;  // GLSL reserves "__".
        result += each;
    }
    return result;
}

Compiled translate(const Outline& outline, const Features& features, const ScreenReads& reads) {
    return Translator(outline, features, reads).translate();
}

}  // namespace retrofx::hosts::godot
