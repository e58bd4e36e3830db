#include "hosts/glsl/open_uniforms.h"

#include <algorithm>
#include <map>
#include <regex>

#include <fmt/core.h>

#include "base/strings.h"
#include "hosts/glsl/old_glsl.h"
#include "hosts/passes.h"

namespace retrofx::hosts {
namespace {

constexpr std::string_view kUnsetHelp = "Your game sets it.";

/// A uniform that nearly every game sets in the same way.
struct Convention {
    std::regex name;  ///< In lower case, with no underscores.
    int min_components;
    int max_components;
    std::string help;
    graph::Signal (*value)(const HostContext&);
};

const std::vector<Convention>& conventions() {
    const auto named = [](const std::string& core) {
        return std::regex("(u|i|in|f|v|uf|uv|uni)?(" + core + ")");
    };
    static const std::vector<Convention> all{
        {named("(global|elapsed|game)?time|timer|seconds"), 1, 1,
         "By default, the time in seconds.", [](const HostContext& host) { return host.seconds; }},
        {named("(screen|surface|texture|tex|canvas|window)?(resolution|res|dimensions?)|screen|("
               "screen|surface|texture|tex|canvas|window|image|input|output)size"),
         2, 3, "By default, the output's size.",
         [](const HostContext& host) {
             return graph::Signal(Vec4{1.0 * host.output.width, 1.0 * host.output.height, 1, 0});
         }},
        {named("texel|texelsize"), 2, 2, "By default, 1 over the output's size.",
         [](const HostContext& host) {
             return graph::Signal(Vec2{1.0 / host.output.width, 1.0 / host.output.height});
         }},
        {named("screenwidth"), 1, 1, "By default, the output's width.",
         [](const HostContext& host) { return graph::Signal(1.0 * host.output.width); }},
        {named("screenheight"), 1, 1, "By default, the output's height.",
         [](const HostContext& host) { return graph::Signal(1.0 * host.output.height); }},
    };
    return all;
}

const Convention* convention_named(const std::string& name) {
    constexpr std::size_t kMaxLength = 40;  // std::regex recurses for each character.
    std::string plain = lower_case(name.substr(0, kMaxLength));
    std::erase(plain, '_');
    const auto found = std::ranges::find_if(
        conventions(), [&](const Convention& each) { return std::regex_match(plain, each.name); });
    return found != conventions().end() ? &*found : nullptr;
}

param::Spec open_spec(Declared declared) {
    declared.name = authors_name(declared.name);
    declared.is_color = lower_case(declared.name).find("col") != std::string::npos;
    if (!declared.initial.empty()) return spec_of(declared);

    const Convention* convention = convention_named(declared.name);
    const bool follows = convention != nullptr && declared.count == 0 &&
                         declared.scalar != Scalar::Bool &&
                         declared.components >= convention->min_components &&
                         declared.components <= convention->max_components;
    declared.help = follows ? convention->help : kUnsetHelp;
    param::Spec spec = spec_of(declared);
    if (follows) spec.initial = {};
    return spec;
}

/// A GLSL expression for a varying, from the vertex shader's `corner`. It is empty if there is
/// none.
std::string varying_value(const std::string& type, const std::string& name) {
    const auto says = [lower = lower_case(name)](std::string_view part) {
        return lower.find(part) != std::string::npos;
    };
    if (!type.starts_with("vec")) return "";
    if (says("col")) return "vec4(1.0)";
    if (says("uv") || says("coord") || says("tex")) return "vec4(corner, 0.0, 1.0)";
    if (says("pos")) return "gl_Position";
    return says("normal") ? "vec4(0.0, 0.0, 1.0, 0.0)" : "";
}

}  // namespace

void add_open_uniforms(const Compiled& compiled, const std::string& picture, Sampling sampling,
                       const std::function<bool(const std::string&)>& is_given, Shader& shader) {
    for (const Declared& declared : compiled.uniforms) {
        if (!is_given(declared.name) &&
            param::find(shader.values, authors_name(declared.name)) == nullptr)
            shader.values.push_back(open_spec(declared));
    }
    for (const Value& value : compiled.values) {
        if (value.element == 0 &&
            std::ranges::count(compiled.uniforms, value.name, &Declared::name) == 0)
            shader.warnings.push_back("the uniform " + quote(authors_name(value.name)) +
                                      " is a struct, which cannot be set, so it is 0");
    }
    for (const std::string& uniform : compiled.samplers) {
        const std::string name = authors_name(uniform);
        if (is_given(uniform) || std::ranges::count(shader.samplers, name, &Sampler::name) > 0)
            continue;
        shader.samplers.push_back(
            {.name = name, .sampling = sampling, .takes_input = name == picture});
    }
}

graph::Signal open_uniform(const Value& value, const HostContext& host) {
    const std::string name = authors_name(value.name);
    const param::Setting* setting = host.values.find(name);
    if (setting == nullptr) return {};
    return setting->has_value() ? host.value(name, value.element)
                                : convention_named(name)->value(host);
}

void warn_of_unset_uniforms(const HostContext& host, const param::Table& values) {
    std::vector<std::string> names;
    for (const param::Spec& spec : values) {
        if (spec.help == kUnsetHelp && !host.values[spec.name].is_given) names.push_back(spec.name);
    }
    if (!names.empty())
        host.warn("these uniforms are 0 until you set them in \"params\" or with --set: " +
                  join(names, ", "));
}

Shader sprite_shader(std::string format, const Compiled& compiled, const std::string& picture,
                     Sampling sampling) {
    Shader shader{.format = std::move(format)};
    add_open_uniforms(
        compiled, picture, sampling, [](const std::string& name) { return name == "retrofx_size"; },
        shader);
    // Without an input, the sprite is white, as an untextured one is in the engines.
    for (Sampler& sampler : shader.samplers) sampler.is_optional = sampler.takes_input;
    shader.draw = [compiled, values = shader.values](const HostContext& host) {
        warn_of_unset_uniforms(host, values);
        const auto value = [&](const Value& each) {
            return each.name == "retrofx_size" ? graph::Signal(to_vec2(host.output))
                                               : open_uniform(each, host);
        };
        const auto texture = [&](const std::string& name) {
            const SamplerBinding bound = host.sampler(authors_name(name), Resolution::Output);
            return graph::Texture{bound.image ? *bound.image : solid(host, {1, 1, 1, 1}),
                                  bound.sampling};
        };
        return host.graph.add({host.label, host.output, graph::AlphaMode::Transparent,
                               PixelFormat::Rgba8, compiled.bound(value, texture)});
    };
    return shader;
}

SourceMap vertex_shader_for(const Tokens& fragment, const json::Location& file) {
    std::map<std::string, std::string> types;
    int depth = 0;
    for (auto token = fragment.begin(); token != fragment.end(); ++token) {
        depth += (*token == "(" ? 1 : 0) - (*token == ")" ? 1 : 0);
        if (depth != 0 || (*token != "varying" && *token != "in")) continue;
        const auto end = std::find(token, fragment.end(), ";");
        const auto type = std::find_if(
            token, end, [](const Token& each) { return each.text.starts_with("vec"); });
        for (auto name = type; name != end; ++name) {
            if (name != type && name->kind == Token::Kind::Word)
                types.emplace(name->text, type->text);
        }
        token = end - 1;
    }

    std::string declarations = "#version 450\nlayout(location = 0) in vec2 corner;\n";
    std::string body = "gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);\n";
    for (const auto& [name, type] : types) {
        const std::string value = varying_value(type, name);
        if (value.empty()) continue;
        declarations += fmt::format("out {} {};\n", type, name);
        body += fmt::format("{} = {}({});\n", name, type, value);
    }
    SourceMap vertex(file);
    vertex.add_generated(declarations + "void main() {\n" + body + "}");
    return vertex;
}

}  // namespace retrofx::hosts
