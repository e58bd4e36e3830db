#include "hosts/transition/transition.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "graph/glsl.h"
#include "hosts/glsl/lenient_glsl.h"
#include "hosts/glsl/old_glsl.h"
#include "hosts/passes.h"
#include "hosts/transition/uniforms.h"

namespace retrofx::hosts::transition {
namespace {

const std::set<std::string> kGivenUniforms{"progress", "ratio"};

/// The name by which a preset binds one of the program's samplers.
std::string sampler_name(const std::string& uniform) {
    if (uniform == "retrofx_from") return kStartImage;
    return uniform == "retrofx_to" ? kEndImage : authors_name(uniform);
}

param::Table values_in(const SourceFile& file) {
    param::Table values{
        param::number("progress", {.min = 0, .max = 1},
                      "How far the transition has got. Animate it to ease the transition.")
            .defaults_to(R"("progress")")};
    for (const Declared& declared : read_uniforms(file)) {
        if (!kGivenUniforms.contains(declared.name)) values.push_back(spec_of(declared));
    }
    return values;
}

Compiled compile_transition(const SourceFile& file) {
    Tokens code = tokens_of(file.text, file.start);
    drop_uniforms(code, kGivenUniforms);
    SourceMap fragment = modern_source_map(file.start, Varyings::In);
    fragment.add_generated(graph::shader_file("hosts/transition_before.glsl"));
    fragment.add(modernised(std::move(code), Varyings::In));
    fragment.add_generated("void main() { retrofx_finish(transition(retrofx_uv)); }");

    SourceMap vertex(file.start);
    vertex.add_generated(graph::shader_file("hosts/transition_vertex.glsl"));
    return with_integer_powers(compile(vertex, fragment, Dialect::OpenGl));
}

graph::ImageId draw_transition(const Compiled& compiled, const HostContext& host) {
    std::map<std::string, graph::Texture> textures;
    bool is_opaque = true;
    for (const std::string& uniform : compiled.samplers) {
        const auto [image, sampling] = host.sampler(sampler_name(uniform), Resolution::Output);
        const bool is_clip = uniform.starts_with("retrofx_");
        // The prelude flips its reads of the two clips, which saves a pass for each.
        textures[uniform] = {!image    ? solid(host, {0, 0, 0, 1})
                             : is_clip ? *image
                                       : flipped(host, *image),
                             sampling};
        if (is_clip && image)
            is_opaque &= host.graph[*image].alpha_mode == graph::AlphaMode::Opaque;
    }
    const auto value = [&](const Value& each) -> graph::Signal {
        if (each.name == "ratio") return 1.0 * host.output.width / host.output.height;
        if (each.name == "retrofx_is_opaque") return is_opaque ? 1.0 : 0.0;
        const std::string name = authors_name(each.name);
        return host.values.find(name) != nullptr ? host.value(name) : graph::Signal();
    };
    return host.graph.add(
        {host.label, host.output,
         is_opaque ? graph::AlphaMode::Opaque : graph::AlphaMode::Transparent, PixelFormat::Rgba8,
         compiled.bound(value, [&](const std::string& name) { return textures.at(name); })});
}

SourceFile built_in_file(const std::string& name) {
    const std::string path = "transitions/" + name + ".glsl";
    const graph::Snippet snippet(graph::shader_file(path));
    return {path,
            graph::with_dependencies(snippet.includes) + snippet.code,
            {std::make_shared<const json::Origin>(json::Origin{path, {}}), 1}};
}

}  // namespace

Shader open(const SourceFile& file) {
    const Compiled compiled = compile_transition(file);
    Shader shader{.format = "GL transition",
                  .values = values_in(file),
                  .is_transition = true,
                  .draw = std::bind_front(draw_transition, compiled)};
    for (const std::string& uniform : compiled.samplers) {
        const std::string name = sampler_name(uniform);
        shader.samplers.push_back(
            {.name = name, .sampling = {.is_linear = true}, .takes_input = name == kStartImage});
    }
    for (const Value& value : compiled.values) {
        const std::string name = authors_name(value.name);
        const bool is_set = name == "ratio" || name.starts_with("retrofx_") ||
                            param::find(shader.values, name) != nullptr;
        if (!is_set && value.element == 0)
            shader.warnings.push_back(unset_uniform_warning(name, file.line(0)));
    }
    return shader;
}

param::Table built_in_values(const std::string& name) {
    return values_in(built_in_file(name));
}

const Shader& built_in(const std::string& name) {
    static std::mutex mutex;
    static std::map<std::string, Shader> compiled;
    const std::scoped_lock lock(mutex);
    if (!compiled.contains(name)) compiled.emplace(name, open(built_in_file(name)));
    return compiled.at(name);
}

}  // namespace retrofx::hosts::transition
