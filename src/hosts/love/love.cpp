#include "hosts/love/love.h"

#include <algorithm>

#include "graph/glsl.h"
#include "hosts/glsl/includes.h"
#include "hosts/glsl/lenient_glsl.h"
#include "hosts/glsl/old_glsl.h"
#include "hosts/glsl/open_uniforms.h"

namespace retrofx::hosts::love {
namespace {

constexpr std::string_view kEffectArguments =
    "(VaryingColor, MainTex, VaryingTexCoord.st, love_PixelCoord);";

bool defines(const Tokens& code, std::string_view type, std::string_view function) {
    const std::array<std::string_view, 3> start{type, function, "("};
    return std::search(code.begin(), code.end(), start.begin(), start.end()) != code.end();
}

SourceMap love_stage(const Tokens& code, const json::Location& file, Varyings varyings,
                     const std::string& body) {
    SourceMap stage = modern_source_map(file, varyings);
    stage.add_generated(graph::shader_file("hosts/quad.glsl"));
    if (varyings == Varyings::Out)
        stage.add_generated(graph::shader_file("hosts/quad_vertex.glsl"));
    stage.add_generated(graph::shader_file("hosts/love.glsl"));
    stage.add(modernised(code, varyings));
    stage.add_generated("void main() { " + body + " }");
    return stage;
}

SourceMap love_vertex(const Tokens& code, const json::Location& file) {
    const bool is_own = defines(code, "vec4", "position");
    return love_stage(
        is_own ? code : Tokens(), file, Varyings::Out,
        std::string(
            "VaryingTexCoord = VertexTexCoord; VaryingColor = VertexColor; gl_Position = ") +
            (is_own ? "position(ClipSpaceFromLocal, VertexPosition);"
                    : "ClipSpaceFromLocal * VertexPosition;"));
}

/// Of several canvases, the first is shown. effects() is their entry point before LÖVE 11.
SourceMap love_fragment(const Tokens& code, const json::Location& file) {
    const std::string arguments(kEffectArguments);
    const std::string body = defines(code, "vec4", "effect")
                                 ? "love_PixelColor = effect" + arguments
                             : defines(code, "void", "effects") ? "effects" + arguments
                             : defines(code, "void", "effect")  ? "effect();"
                                                                : "";
    return love_stage(
        body.empty() ? Tokens() : code, file, Varyings::In,
        (body.empty() ? "love_PixelColor = VaryingColor * Texel(MainTex, VaryingTexCoord.st);"
                      : body) +
            " retrofx_color = love_PixelColor;");
}

}  // namespace

Shader open(const SourceFile& file) {
    Tokens code = tokens_with_includes(file);
    if (!has_entry_point(code)) file.line(0).fail("a LÖVE shader has effect() or position()");
    for (Token& token : code) {
        if (token == "extern") token.text = "uniform";
        if (token == "number") token.text = "float";
    }
    drop_uniforms(code, {"MainTex"});
    const Compiled compiled = compile(love_vertex(code, file.start),
                                      love_fragment(code, file.start), Dialect::OpenGlWithDefaults);
    return sprite_shader("LÖVE shader", with_integer_powers(compiled), "MainTex",
                         {.is_linear = true});
}

bool has_entry_point(const Tokens& code) {
    return defines(code, "vec4", "effect") || defines(code, "void", "effect") ||
           defines(code, "void", "effects") || defines(code, "vec4", "position");
}

}  // namespace retrofx::hosts::love
