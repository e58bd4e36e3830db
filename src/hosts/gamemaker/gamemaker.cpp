#include "hosts/gamemaker/gamemaker.h"

#include <algorithm>

#include <fmt/core.h>

#include "graph/glsl.h"
#include "hosts/glsl/lenient_glsl.h"
#include "hosts/glsl/old_glsl.h"
#include "hosts/glsl/open_uniforms.h"
#include "io/input_file.h"
#include "io/root.h"

namespace retrofx::hosts::gamemaker {
namespace {

std::string_view attribute_value(const std::string& name) {
    if (name.starts_with("in_Position")) return "retrofx_position";
    if (name.starts_with("in_Col")) return "vec4(1.0)";
    if (name.starts_with("in_Normal")) return "vec4(0.0, 0.0, -1.0, 0.0)";
    return name == "in_TextureCoord" || name == "in_TextureCoord0"
               ? "vec4(retrofx_corner, 0.0, 0.0)"
               : "vec4(0.0)";
}

/// Each attribute becomes a variable, which has the quad's value for it.
void initialise_attributes(Tokens& tokens) {
    for (auto token = tokens.begin();
         (token = std::find(token, tokens.end(), "attribute")) != tokens.end();) {
        const auto end = std::find(token, tokens.end(), ";");
        token->text.clear();
        if (end - token < 3) continue;
        (end - 1)->text +=
            fmt::format(" = {}({})", (end - 2)->text, attribute_value((end - 1)->text));
    }
}

/// The editor folds code between #region and #endregion, which may follow code on their line.
void drop_regions(Tokens& tokens) {
    bool drops = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].starts_line) drops = false;
        drops |= tokens[i] == "#" && i + 1 < tokens.size() &&
                 (tokens[i + 1] == "region" || tokens[i + 1] == "endregion");
        if (drops) tokens[i].text.clear();
    }
}

SourceMap stage_of(Tokens code, const json::Location& file, Varyings varyings) {
    if (const auto type = std::find(code.begin(), code.end(), "float4");
        type != code.end() && std::ranges::count(code, "vec4", &Token::text) == 0)
        type->location.fail("this shader is HLSL, and only GameMaker's GLSL runs");
    std::set<std::string> built_in;
    for (const Token& token : code) {
        if (token.text.starts_with("gm_")) built_in.insert(token.text);
    }
    drop_uniforms(code, built_in);
    drop_regions(code);

    SourceMap stage = modern_source_map(file, varyings);
    stage.add_generated(graph::shader_file("hosts/quad.glsl"));
    stage.add_generated(graph::shader_file("hosts/gamemaker.glsl"));
    if (varyings == Varyings::Out) {
        stage.add_generated(graph::shader_file("hosts/quad_vertex.glsl"));
        initialise_attributes(code);
    }
    stage.add(modernised(std::move(code), varyings));
    return stage;
}

/// The fragment shader, and the vertex shader if there is one.
std::pair<SourceFile, std::optional<SourceFile>> stages_of(const SourceFile& file) {
    if (const std::size_t marker = file.text.find(kShaderMarker); marker != std::string::npos) {
        // The fragment shader starts on the marker's own line.
        const std::size_t tail = file.text.find("@~", marker);
        const std::string before = file.text.substr(0, marker);
        return {
            {file.path, file.text.substr(tail != std::string::npos ? tail + 2 : file.text.size()),
             file.line(1 + static_cast<int>(std::ranges::count(before, '\n')))},
            SourceFile{file.path, before, file.start}};
    }
    const std::filesystem::path vertex = std::filesystem::path(file.path).replace_extension(".vsh");
    // Every GameMaker shader has one, so a root must not hide it silently.
    Root::check(vertex, Use::Read);
    return {file, input_exists(vertex) ? std::optional(Files::read(vertex)) : std::nullopt};
}

}  // namespace

Shader open(const SourceFile& file) {
    const auto [fragment, vertex] = stages_of(file);
    const Tokens code = tokens_of(fragment.text, fragment.start);
    const Compiled compiled = compile(
        vertex ? stage_of(tokens_of(vertex->text, vertex->start), vertex->start, Varyings::Out)
               : vertex_shader_for(code, file.start),
        stage_of(code, file.start, Varyings::In), Dialect::OpenGlWithDefaults);
    return sprite_shader("GameMaker shader", with_integer_powers(compiled), "gm_BaseTexture", {});
}

}  // namespace retrofx::hosts::gamemaker
