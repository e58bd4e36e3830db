#include "hosts/shadertoy/translate.h"

#include <algorithm>

#include <fmt/core.h>

#include "graph/glsl.h"
#include "hosts/glsl/lenient_glsl.h"
#include "hosts/glsl/old_glsl.h"

namespace retrofx::hosts::shadertoy {
namespace {

const std::set<std::string> kBuiltIns{
    "iResolution", "iTime", "iTimeDelta",  "iFrameRate",   "iFrame",
    "iMouse",      "iDate", "iSampleRate", "iChannelTime", "iChannelResolution"};

constexpr std::pair<std::string_view, std::string_view> kAliases[] = {
    {"iGlobalTime", "iTime"},
    {"iGlobalFrame", "iFrame"},
    {"iGlobalDelta", "iTimeDelta"},
    // Shaders test these macros to detect the site. GLSL does not allow defining them.
    {"GL_ES", "RETROFX_GL_ES"},
    {"__VERSION__", "300"},
};

/// Finds the first "void mainImage", or returns the end.
auto find_main_image(Tokens& tokens) {
    return std::ranges::adjacent_find(
        tokens, [](const Token& a, const Token& b) { return a == "void" && b == "mainImage"; });
}

/// The site forward-declares mainImage(), so that earlier code may call it. Other players allow
/// other qualifiers, which would clash with that declaration.
bool has_standard_signature(Tokens& tokens) {
    const auto start = find_main_image(tokens);
    const auto end = std::find(start, tokens.end(), ")");
    return std::count(start, end, "out") == 1 && std::count(start, end, "const") == 0;
}

/// The site never clears a buffer, so a discarded pixel keeps its colour. Ours start blank, so
/// `discard` is rewritten to copy the previous frame. Only mainImage() itself can return early.
/// Returns whether any `discard` was found.
bool replace_discards(Tokens& tokens) {
    const auto main_image = find_main_image(tokens);
    bool has_any = false;
    bool is_in_main = false;
    int depth = 0;
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        if (token == main_image) is_in_main = true;
        if (*token == "{") ++depth;
        if (*token == "}") --depth;
        if (depth == 0 && (*token == "}" || *token == ";")) is_in_main = false;
        if (*token != "discard") continue;
        has_any = true;
        token->text = is_in_main ? "do { retrofx_is_discarded = true; return; } while (false)"
                                 : "retrofx_is_discarded = true";
    }
    return has_any;
}

/// iCh0.sampler is a newer way to write iChannel0.
void replace_channel_members(Tokens& tokens) {
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        const std::string& name = tokens[i].text;
        if (name.size() != 4 || name < "iCh0" || name > "iCh3" || tokens[i + 1] != ".") continue;
        const Token& member = tokens[i + 2];
        const char index = name.back();
        std::string replacement;
        if (member == "sampler") replacement = fmt::format("iChannel{}", index);
        if (member == "size") replacement = fmt::format("iChannelResolution[{}]", index);
        if (member == "time") replacement = fmt::format("iChannelTime[{}]", index);
        if (member == "loaded") replacement = "1";
        if (replacement.empty()) continue;
        tokens[i].text = replacement;
        tokens[i + 1].text = tokens[i + 2].text = "";
    }
}

Tokens translated(const Tokens& common, const Tab& tab) {
    Tokens tokens = common;
    tokens.insert(tokens.end(), tab.code.begin(), tab.code.end());
    if (std::ranges::count(tokens, "mainImage", &Token::text) == 0) {
        tab.start.fail("there is no mainImage()");
    }

    std::set<std::string> given = kBuiltIns;
    for (std::size_t i = 0; i < kChannels; ++i) given.insert(channel_name(i));
    for (const auto& [word, replacement] : kAliases) given.emplace(word);
    drop_uniforms(tokens, given);
    for (const auto& [word, replacement] : kAliases) alias(tokens, word, replacement);
    replace_channel_members(tokens);
    for (Token& token : tokens) {
        if (token == "main") token.text = "authors_main";  // It is meant for another player.
    }
    return modernised(std::move(tokens), Varyings::In);
}

std::string_view sampler_type(Medium medium) {
    if (medium == Medium::CubeMap) return "samplerCube";
    return medium == Medium::Volume ? "sampler3D" : "sampler2D";
}

}  // namespace

bool is_built_in(const std::string& name) {
    return kBuiltIns.contains(name);
}

Compiled compile_tab(const Project& project, std::size_t index) {
    const Tab& tab = project.tabs[index];
    const bool is_buffer = index + 1 < project.tabs.size();
    Tokens code = translated(project.common, tab);

    SourceMap fragment = modern_source_map(tab.start, Varyings::In);
    if (is_buffer && replace_discards(code)) fragment.add_generated("#define RETROFX_DISCARDS");
    fragment.add_generated(graph::shader_file("hosts/shadertoy_before.glsl"));
    for (std::size_t i = 0; i < kChannels; ++i) {
        fragment.add_generated(
            fmt::format("uniform {} {};", sampler_type(tab.channels[i].medium), channel_name(i)));
    }
    if (has_standard_signature(code)) fragment.add_generated("void mainImage(out vec4, in vec2);");
    fragment.add(code);
    // A macro named mainImage either wraps the function or is its only definition, which must stay.
    if (find_main_image(code) != code.end()) fragment.add_generated("#undef mainImage");
    fragment.add_generated(graph::shader_file("hosts/shadertoy_after.glsl"));

    SourceMap vertex(tab.start);
    vertex.add_generated(graph::shader_file("hosts/shadertoy_vertex.glsl"));
    return with_integer_powers(compile(vertex, fragment, Dialect::OpenGl));
}

}  // namespace retrofx::hosts::shadertoy
