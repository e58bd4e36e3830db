#include "hosts/effect_file/effect_file.h"

#include <algorithm>

#include "graph/glsl.h"
#include "graph/loops.h"
#include "graph/plan.h"
#include "hosts/effect_file/code.h"
#include "hosts/effect_file/header.h"
#include "hosts/glsl/spirv.h"
#include "hosts/passes.h"
#include "param/reader.h"
#include "scene/table_uniforms.h"

namespace retrofx::hosts::effect_file {
namespace {

using graph::Access;
using graph::ImageId;
using graph::Type;

/// Marks where the author's lines start in the assembled shader.
constexpr std::string_view kMarker = "// The effect file:\n";

struct Effect {
    Header header;
    std::string code;
    std::optional<Access> input;
    bool has_loop = false;

    ImageId draw(const HostContext& host) const {
        graph::Stage stage{.texelwise = header.resolution == Resolution::Grid};
        scene::add_uniforms(header.values, host.values, host.signal, stage);
        for (graph::Uniform& uniform : stage.uniforms) uniform.name = member_name(uniform.name);
        stage.uniforms.insert(stage.uniforms.end(), {{"time", Type::Float, host.seconds},
                                                     {"frame", Type::Int, host.frame},
                                                     {"seed", Type::Int, host.seed},
                                                     {"grid", Type::Vec2, to_vec2(host.grid)}});
        // Drop unused uniforms, because any animated uniform makes the planner redraw the stage.
        const std::set<std::string> members = graph::Snippet(code).members;
        std::erase_if(stage.uniforms, [&](const graph::Uniform& uniform) {
            return !members.contains(uniform.name);
        });
        if (has_loop) stage.uniforms.push_back(graph::loop_iterations(graph::kUnknownIterations));
        stage.prelude += std::string(kMarker) + code;

        for (const Sampler& image : header.images) {
            const SamplerBinding bound = host.sampler(image.name, Resolution::AsItIs);
            if (bound.sampling != image.sampling) {
                host.warn("an effect file reads " + quote(image.name) +
                          R"( in its own way, so "filter" and "wrap" are not used)");
            }
            const ImageId read = bound.image ? *bound.image : solid(host, {1, 1, 1, 1});
            stage.inputs.push_back({image.name, read, Access::Texture});
        }
        Size size = header.resolution == Resolution::Grid ? host.grid : host.output;
        if (input) {
            const ImageId picture = host.picture(header.resolution.value_or(Resolution::AsItIs));
            stage.inputs.push_back({"input", picture, *input});
            size = host.graph[picture].size;
        }
        return host.graph.add({.label = host.label, .size = size, .work = std::move(stage)});
    }
};

/// Reports an error in generated code, which can only mean that the author's signatures are wrong.
[[noreturn]] void fail_on_signatures(const Effect& effect, const SourceFile& file) {
    const Tokens tokens = tokens_of(file.text, file.start);
    const auto shade = std::ranges::find(tokens, "shade", &Token::text);
    (shade != tokens.end() ? shade->location : file.line(0))
        .fail(std::string("an effect must define vec4 shade(vec2 uv, Params p)") +
              (effect.input == Access::Warp
                   ? ", and may define vec2 input_position(vec2 uv, Params p)"
                   : ""));
}

/// Compiles the effect as the planner would assemble it, so that errors are found without GL.
void check(const Effect& effect, const SourceFile& file) {
    param::Scope no_vars;
    const param::Setting defaults =
        param::Reader().read_object(effect.header.values, "", json::Object{}, no_vars);
    graph::Graph graph;
    HostContext host{.graph = graph, .grid = {1, 1}, .output = {1, 1}, .values = defaults};
    host.picture = [&](Resolution) { return solid(host, {}); };
    host.sampler = [](const std::string&, Resolution) {
        return SamplerBinding{{}, {.is_linear = true}};
    };
    host.signal = [](const param::Animated&) { return graph::Signal(); };
    const ImageId drawn = effect.draw(host);
    const std::string fragment =
        plan_frame(graph, {drawn}, 0, graph::Fusing::On).passes.back().fragment;

    const std::size_t start = fragment.find(kMarker) + kMarker.size();
    std::size_t end = start;
    for (auto lines = std::ranges::count(effect.code, '\n'); lines > 0; --lines) {
        end = fragment.find('\n', end) + 1;
    }
    SourceMap source_map(file.start);
    source_map.add_generated(fragment.substr(0, start));
    source_map.add(fragment.substr(start, end - start), file.start);
    source_map.add_generated(fragment.substr(end));
    try {
        to_spirv(source_map, ShaderStage::Fragment, Dialect::OpenGl);
    } catch (const InputError& error) {
        const std::string message = error.what();
        if (message.starts_with(file.line(0).prefix(""))) fail_on_signatures(effect, file);
        throw InputError(explained(message));
    }
}

}  // namespace

Shader open(const SourceFile& file) {
    const Tokens tokens = tokens_of(file.text, file.start);
    Effect effect{.header = read_header(file), .input = access_to("input", tokens)};
    effect.has_loop = std::ranges::any_of(
        tokens, [](const Token& token) { return token == "for" || token == "while"; });
    effect.code = code_of(tokens, effect.header.values);
    std::erase_if(effect.header.images,
                  [&](const Sampler& image) { return !access_to(image.name, tokens); });
    check(effect, file);
    return {.format = "retrofx effect",
            .description = effect.header.description,
            .values = effect.header.values,
            .samplers = effect.header.images,
            .reads_picture = effect.input.has_value(),
            .draw = std::bind_front(&Effect::draw, effect)};
}

}  // namespace retrofx::hosts::effect_file
