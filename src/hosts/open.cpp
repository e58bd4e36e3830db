#include "hosts/open.h"

#include <algorithm>
#include <map>
#include <set>

#include "hosts/effect_file/effect_file.h"
#include "hosts/gamemaker/gamemaker.h"
#include "hosts/glsl/tokens.h"
#include "hosts/godot/godot.h"
#include "hosts/header_comment.h"
#include "hosts/isf/isf.h"
#include "hosts/love/love.h"
#include "hosts/plain/plain.h"
#include "hosts/shadertoy/shadertoy.h"
#include "hosts/slang/slang.h"
#include "hosts/transition/transition.h"
#include "io/extension.h"

namespace retrofx::hosts {
namespace {

enum class Host { Godot, Shadertoy, Isf, Slang, Transition, Plain, GameMaker, Love, Retrofx };

struct Choice {
    std::string name;
    Host host = Host::Godot;
    std::optional<int> godot_version;
};

const std::vector<Choice> kChoices{
    {"godot3", Host::Godot, 3}, {"godot4", Host::Godot, 4},     {"shadertoy", Host::Shadertoy},
    {"isf", Host::Isf},         {"slang", Host::Slang},         {"gl-transition", Host::Transition},
    {"glsl", Host::Plain},      {"gamemaker", Host::GameMaker}, {"love", Host::Love},
    {"retrofx", Host::Retrofx}};

/// Extensions that identify a host.
const std::map<std::string, Host> kExtensions{{".gdshader", Host::Godot},
                                              {".tres", Host::Godot},
                                              {".tscn", Host::Godot},
                                              {".slangp", Host::Slang},
                                              {".slang", Host::Slang}};

/// Extensions that identify a shader, as opposed to a preset, but not its host.
const std::set<std::string> kSharedExtensions{".glsl", ".frag", ".fs", ".fsh", ".shader"};

/// Extensions that users may mistake for runnable shaders, with advice for each.
const std::map<std::string, std::string> kRefusedExtensions{
    {".glslp",
     "RetroArch's GLSL presets do not run; use the .slangp of the same name, from slang-shaders"},
    {".cgp",
     "RetroArch's Cg presets do not run; use the .slangp of the same name, from slang-shaders"},
    {".vs", "a vertex shader does not run alone; name the ISF .fs file that it belongs to"},
    {".vsh", "a vertex shader does not run alone; name the GameMaker .fsh file beside it"},
    {".gdshaderinc", "a Godot include does not run alone; name the .gdshader that includes it"},
    {".res", "Godot's binary resources are not supported; save this one as .tres"},
    {".material", "Godot's binary materials are not supported; save this one as .tres"},
    {".scn", "Godot's binary scenes are not supported; save this one as .tscn"}};

bool has_unconditional_main(const Tokens& tokens) {
    int open_ifs = 0;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (tokens[i - 1] == "#")
            open_ifs += (tokens[i].text.starts_with("if") ? 1 : 0) - (tokens[i] == "endif" ? 1 : 0);
        if (tokens[i - 1] == "void" && tokens[i] == "main" && open_ifs == 0) return true;
    }
    return false;
}

bool is_isf_name(const Token& token) {
    return token == "RENDERSIZE" || token == "inputImage" || token == "isf_FragNormCoord";
}

std::optional<Host> host_of(const SourceFile& file) {
    if (const auto found = kExtensions.find(extension_of(file.path)); found != kExtensions.end()) {
        return found->second;
    }
    // Avoid tokenising presets: all of them come through here, and tokens take 100 times the
    // memory.
    if (starts_as_json(file.text) && file.text.find("renderpass") == std::string::npos)
        return std::nullopt;
    const Tokens tokens = tokens_of(file.text, file.start);
    const auto has = [&](std::string_view first, std::string_view second) {
        const auto is_pair = [&](const Token& a, const Token& b) {
            return a == first && (second.empty() || b == second);
        };
        return std::ranges::adjacent_find(tokens, is_pair) != tokens.end();
    };
    if (starts_as_json(file.text)) {
        return has(R"("renderpass")", ":") ? std::optional(Host::Shadertoy) : std::nullopt;
    }
    if (has("shader_type", "")) return Host::Godot;
    if (has("pragma", "stage")) return Host::Slang;

    if (has("main", "(") && header_comment(file.text)) return Host::Isf;
    if (has("gm_BaseTexture", "") || has("gm_Matrices", "") ||
        file.text.find(gamemaker::kShaderMarker) != std::string::npos)
        return Host::GameMaker;
    const bool has_main = has("void", "main");
    if (love::has_entry_point(tokens) && !has_main && (has("Image", "") || !has("mainImage", "")) &&
        !has("vec4", "shade") && !has("vec4", "transition"))
        return Host::Love;
    const bool has_entry_point = has_main || has("void", "mainImage") || has("vec4", "shade");
    if (has("vec4", "transition") && !has_entry_point) return Host::Transition;
    // A port of a Shadertoy shader keeps its mainImage(), and calls that from main().
    const bool has_viewer_uniforms =
        has("u_resolution", "") || has("u_time", "") || has("u_tex0", "");
    if (has_viewer_uniforms && has_unconditional_main(tokens)) return Host::Plain;
    if (has("mainImage", "")) return Host::Shadertoy;
    if (has("shade", "(") && has("Params", "")) return Host::Retrofx;
    if (!has("main", "(")) return std::nullopt;
    // An ISF shader that has lost its header gets that host's error.
    if (extension_of(file.path) == ".fs" && std::ranges::any_of(tokens, is_isf_name))
        return Host::Isf;
    return extension_of(file.path) == ".fsh" ? Host::GameMaker : Host::Plain;
}

Choice choice_for(const Request& request, const SourceFile& file) {
    const auto named = std::ranges::find(kChoices, request.host, &Choice::name);
    if (named != kChoices.end()) return *named;
    if (const std::optional<Host> host = host_of(file)) return {.host = *host};
    file.line(0).fail(
        "this is not a shader format that retrofx recognises: Godot's have shader_type, "
        "Shadertoy's mainImage(), LÖVE's effect(), "
        "gl-transitions transition(), and retrofx's own shade(); RetroArch's end in .slangp or "
        ".slang, and the rest have main()");
}

Shader open_with(const Choice& choice, const Request& request, const SourceFile& file) {
    if (choice.host != Host::Godot && !request.material.empty()) {
        file.line(0).fail(R"(only a Godot shader takes a "material")");
    }
    switch (choice.host) {
        case Host::Shadertoy: return shadertoy::open(file);
        case Host::Isf: return isf::open(file);
        case Host::Slang: return slang::open(file);
        case Host::Transition: return transition::open(file);
        case Host::Plain: return plain::open(file);
        case Host::GameMaker: return gamemaker::open(file);
        case Host::Love: return love::open(file);
        case Host::Retrofx: return effect_file::open(file);
        case Host::Godot: break;
    }
    return godot::open(file, {choice.godot_version, request.material});
}

}  // namespace

std::vector<std::string> host_names() {
    std::vector<std::string> names(kChoices.size());
    std::ranges::transform(kChoices, names.begin(), &Choice::name);
    return names;
}

Shader open(const Request& request) {
    const SourceFile file = Files::read(request.path);
    if (const auto refused = kRefusedExtensions.find(extension_of(file.path));
        refused != kRefusedExtensions.end()) {
        file.line(0).fail(refused->second);
    }
    return open_with(choice_for(request, file), request, file);
}

bool has_shader_extension(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    return kExtensions.contains(extension) || kSharedExtensions.contains(extension) ||
           kRefusedExtensions.contains(extension);
}

bool is_shader(const std::filesystem::path& path) {
    if (has_shader_extension(path)) return true;
    try {
        return host_of(Files::read(path)).has_value();
    } catch (const InputError&) {
        return false;  // Loading it as a preset then reports the error.
    }
}

}  // namespace retrofx::hosts
