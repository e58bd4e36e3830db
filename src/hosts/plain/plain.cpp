#include "hosts/plain/plain.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "hosts/glsl/includes.h"
#include "hosts/glsl/lenient_glsl.h"
#include "hosts/glsl/old_glsl.h"
#include "hosts/glsl/open_uniforms.h"
#include "hosts/passes.h"

namespace retrofx::hosts::plain {
namespace {

constexpr int kMaxBuffers = 16;
constexpr Sampling kBufferSampling{.is_linear = true};

const std::set<std::string> kViewerUniforms{"u_time",  "u_resolution", "u_delta",
                                            "u_frame", "u_date",       "u_pixelDensity"};

struct Pass {
    std::string sampler;  ///< The uniform that reads its result. It is empty for the last pass.
    Compiled compiled;
};

Compiled compile_pass(const Tokens& code, const json::Location& file, const std::string& macro) {
    SourceMap fragment = modern_source_map(file, Varyings::In);
    if (!macro.empty()) fragment.add_generated("#define " + macro);
    fragment.add(modernised(code, Varyings::In));
    return with_integer_powers(
        compile(vertex_shader_for(code, file), fragment, Dialect::OpenGlWithDefaults));
}

/// The file is compiled again for each buffer, with that buffer's macro defined.
std::vector<Pass> compile_passes(const SourceFile& file) {
    Tokens code = tokens_with_includes(file);
    adopt_color_output(code);
    std::vector<Pass> passes;
    for (const auto& [macro, sampler] :
         {std::pair{"BUFFER_", "u_buffer"}, std::pair{"DOUBLE_BUFFER_", "u_doubleBuffer"}}) {
        for (int i = 0; i < kMaxBuffers; ++i) {
            const std::string name = fmt::format("{}{}", macro, i);
            if (std::ranges::count(code, name, &Token::text) > 0)
                passes.push_back(
                    {fmt::format("{}{}", sampler, i), compile_pass(code, file.start, name)});
        }
    }
    passes.push_back({"", compile_pass(code, file.start, "")});
    return passes;
}

/// "u_tex0Resolution" is the size of "u_tex0".
std::string sampler_measured_by(const std::string& uniform) {
    constexpr std::string_view kSuffix = "Resolution";
    return uniform.starts_with("u_tex") && uniform.ends_with(kSuffix)
               ? uniform.substr(0, uniform.size() - kSuffix.size())
               : "";
}

class Drawing {
public:
    Drawing(const Shader& shader, const HostContext& host) : shader_(shader), host_(host) {}

    graph::ImageId draw(const std::vector<Pass>& passes) && {
        // A buffer that has not been drawn yet in this frame still holds the previous one.
        for (const Pass& pass : passes) {
            if (!pass.sampler.empty()) buffers_.insert(pass.sampler);
        }
        graph::ImageId image{};
        for (const Pass& pass : passes) {
            image = add_program(host_, host_.output,
                                pass.sampler.empty() ? PixelFormat::Rgba8 : PixelFormat::RgbaFloat,
                                pass.compiled.bound(std::bind_front(&Drawing::value, this),
                                                    std::bind_front(&Drawing::texture, this)));
            if (textures_.contains(pass.sampler))
                host_.graph.keep_for_next_frame(textures_.at(pass.sampler).image, image);
            textures_[pass.sampler] = {image, kBufferSampling};
        }
        return finished(host_, image, Alpha::Straight, Rows::BottomFirst);
    }

private:
    graph::Texture texture(const std::string& name) {
        if (textures_.contains(name)) return textures_.at(name);
        if (buffers_.contains(name))
            return textures_[name] = {add_feedback(host_, host_.output, PixelFormat::RgbaFloat),
                                      kBufferSampling};
        const auto [image, sampling] = host_.sampler(authors_name(name), Resolution::Output);
        return textures_[name] = {image ? flipped(host_, *image) : solid(host_, {0, 0, 0, 1}),
                                  sampling};
    }

    graph::Signal value(const Value& uniform) {
        if (uniform.name == "u_time") return host_.seconds;
        if (uniform.name == "u_resolution") return to_vec2(host_.output);
        if (uniform.name == "u_delta") return 1 / host_.fps;
        if (uniform.name == "u_frame") return host_.frame;
        if (uniform.name == "u_date") return date_at(host_.seconds);
        if (uniform.name == "u_pixelDensity") return 1.0;
        const std::string measured = sampler_measured_by(uniform.name);
        if (measured.empty()) return open_uniform(uniform, host_);
        const bool is_read = std::ranges::count(shader_.samplers, measured, &Sampler::name) > 0;
        return to_vec2(is_read ? host_.graph[texture(measured).image].size : host_.output);
    }

    const Shader& shader_;
    const HostContext& host_;
    std::set<std::string> buffers_;
    std::map<std::string, graph::Texture> textures_;
};

}  // namespace

Shader open(const SourceFile& file) {
    const std::vector<Pass> passes = compile_passes(file);
    const auto is_given = [&](const std::string& name) {
        return kViewerUniforms.contains(name) || !sampler_measured_by(name).empty() ||
               std::ranges::count(passes, name, &Pass::sampler) > 0;
    };
    Shader shader{.format = "plain GLSL shader"};
    for (const Pass& pass : passes)
        add_open_uniforms(pass.compiled, "u_tex0", {.is_linear = true, .wrap = Wrap::Repeat},
                          is_given, shader);
    for (param::Spec& spec : shader.values) {
        if (spec.name == "u_mouse") spec.help = "The pointer, in pixels from the bottom left.";
    }
    shader.draw = [passes, described = shader](const HostContext& host) {
        warn_of_unset_uniforms(host, described.values);
        return Drawing(described, host).draw(passes);
    };
    return shader;
}

}  // namespace retrofx::hosts::plain
