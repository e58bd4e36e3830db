#include "hosts/open.h"

#include <algorithm>
#include <map>

#include "base/strings.h"
#include "hosts/effect_file/effect_file.h"
#include "hosts/godot/godot.h"
#include "hosts/isf/isf.h"
#include "hosts/shadertoy/shadertoy.h"
#include "hosts/slang/slang.h"
#include "hosts/tokens.h"

namespace retrofx::hosts {
namespace {

enum class Host { Godot, Shadertoy, Isf, Slang, Retrofx };

const std::vector<std::pair<std::string, Host>> kNames{
    {"godot3", Host::Godot}, {"godot4", Host::Godot}, {"shadertoy", Host::Shadertoy},
    {"isf", Host::Isf},      {"slang", Host::Slang},  {"retrofx", Host::Retrofx}};

/// Endings that only one host uses.
const std::map<std::string, Host> kEndings{{".gdshader", Host::Godot},
                                           {".tres", Host::Godot},
                                           {".tscn", Host::Godot},
                                           {".slangp", Host::Slang},
                                           {".slang", Host::Slang}};

/// Endings that no preset has, though they do not tell the host.
const std::set<std::string> kSharedEndings{".glsl", ".frag", ".fs", ".fsh", ".shader"};

std::string ending_of(const std::filesystem::path& path) {
    return lower_case(path.extension().string());
}

bool starts_as_json(std::string_view text) {
    return trim(text).starts_with('{') || trim(text).starts_with('[');
}

std::optional<Host> host_of(const SourceFile& file) {
    if (const auto found = kEndings.find(ending_of(file.path)); found != kEndings.end()) {
        return found->second;
    }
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

    const std::size_t comment = file.text.find("/*");
    const bool has_header =
        comment != std::string::npos && starts_as_json(file.text.substr(comment + 2));
    if (has("main", "(") && has_header) return Host::Isf;
    if (has("mainImage", "")) return Host::Shadertoy;
    if (has("shade", "(") && has("Params", "")) return Host::Retrofx;
    if (has("main", "(") && ending_of(file.path) == ".fs") return Host::Isf;
    return std::nullopt;
}

Shader open_with(Host host, const Request& request, const SourceFile& file, Files& files) {
    if (host != Host::Godot && !request.material.empty()) {
        file.line(0).fail(R"(only a Godot shader takes a "material")");
    }
    switch (host) {
        case Host::Shadertoy: return shadertoy::open(file, files);
        case Host::Isf: return isf::open(file, files);
        case Host::Slang: return slang::open(file, files);
        case Host::Retrofx: return effect_file::open(file);
        case Host::Godot: break;
    }
    godot::Options options{.material = request.material};
    if (!request.host.empty()) options.version = request.host.back() - '0';
    return godot::open(file, options, files);
}

}  // namespace

std::vector<std::string> host_names() {
    std::vector<std::string> names(kNames.size());
    std::ranges::transform(kNames, names.begin(), [](const auto& each) { return each.first; });
    return names;
}

Opened open(const Request& request) {
    Files files;
    const SourceFile file = files.read(request.path);
    const auto named =
        std::ranges::find(kNames, request.host, [](const auto& each) { return each.first; });
    const std::optional<Host> host = named != kNames.end() ? named->second : host_of(file);
    if (!host) {
        file.line(0).fail(
            "this is no shader that retrofx knows: Godot's have shader_type, Shadertoy's "
            "mainImage(), ISF's a JSON comment and main(), RetroArch's end in .slangp or .slang, "
            "and retrofx's own have shade()");
    }
    Shader shader = open_with(*host, request, file, files);
    return {std::move(shader), files.paths()};
}

bool has_shader_ending(const std::filesystem::path& path) {
    return kEndings.contains(ending_of(path)) || kSharedEndings.contains(ending_of(path));
}

bool is_shader(const std::filesystem::path& path) {
    if (has_shader_ending(path)) return true;
    try {
        return host_of(Files().read(path)).has_value();
    } catch (const InputError&) {
        return false;  // Reading it as a preset then names the fault.
    }
}

}  // namespace retrofx::hosts
