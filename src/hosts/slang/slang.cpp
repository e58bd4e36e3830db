#include "hosts/slang/slang.h"

#include <fmt/core.h>

#include "graph/glsl.h"
#include "hosts/slang/draw.h"
#include "hosts/slang/formats.h"
#include "hosts/slang/names.h"
#include "hosts/slang/parameters.h"
#include "io/extension.h"

namespace retrofx::hosts::slang {
namespace {

bool is_preset(const SourceFile& file) {
    const std::string extension = extension_of(file.path);
    if (extension == ".slangp" || extension == ".slang") return extension == ".slangp";
    return file.text.find("#version") == std::string::npos;
}

std::shared_ptr<const Program> program_of(const SourceFile& file) {
    Source source = read_source(file);
    Compiled compiled = compile(source.vertex, source.fragment, Dialect::Vulkan);
    return std::make_shared<const Program>(Program{std::move(source), std::move(compiled)});
}

Pass stretch_pass() {
    const std::string name = "hosts/slang_stretch.glsl";
    const SourceFile file{name,
                          std::string(graph::shader_file(name)),
                          {std::make_shared<const json::Origin>(json::Origin{name}), 1}};
    return {.settings = {.wrap = Wrap::Clamp}, .program = program_of(file)};
}

Chain chain_of(const Preset& preset) {
    Chain chain{.textures = preset.textures, .stretch = stretch_pass()};
    std::map<std::filesystem::path, std::shared_ptr<const Program>> programs;
    for (const PassSettings& settings : preset.passes) {
        auto& program = programs[settings.shader.lexically_normal()];
        if (!program) program = program_of(Files::read(settings.shader, settings.named_at));
        chain.passes.push_back({settings, program});
    }
    const Pass& last = chain.passes.back();
    if (is_integer_format(last.format())) {
        last.settings.named_at.fail("the last pass has an integer format, which cannot be shown");
    }
    resolve_names(chain);
    return chain;
}

std::vector<Sampler> samplers_of(const Chain& chain, const param::Table& values) {
    std::vector<Sampler> samplers;
    for (std::size_t i = 0; i < chain.textures.size(); ++i) {
        if (!chain.needs({ImageName::Kind::LookUp, i})) continue;
        const LookUpTexture& texture = chain.textures[i];
        if (param::find(values, texture.name) != nullptr) {
            texture.named_at.fail(quote(texture.name) + " is both a texture and a parameter");
        }
        samplers.push_back({.name = texture.name,
                            .help = "A look-up texture.",
                            .sampling = texture.sampling,
                            .file = texture.file});
    }
    return samplers;
}

}  // namespace

Shader open(const SourceFile& file) {
    Shader shader{.format = "RetroArch slang shader", .enlarges = true};
    Preset preset{.passes = {{.shader = file.path, .named_at = file.line(0)}}};
    if (is_preset(file)) {
        preset = read_preset(file, shader.warnings);
        shader.format = fmt::format("RetroArch slang preset of {} {}", preset.passes.size(),
                                    preset.passes.size() == 1 ? "pass" : "passes");
    }
    const auto chain = std::make_shared<const Chain>(chain_of(preset));
    shader.values = table_of(*chain, preset.parameters, shader.warnings);
    shader.samplers = samplers_of(*chain, shader.values);
    shader.reads_picture = chain->samples_any(ImageName::Kind::Original);
    shader.draw = [chain](const HostContext& host) { return draw(*chain, host); };
    return shader;
}

}  // namespace retrofx::hosts::slang
