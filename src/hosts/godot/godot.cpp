#include "hosts/godot/godot.h"

#include <algorithm>

#include <fmt/core.h>

#include "hosts/godot/language/version.h"
#include "hosts/godot/uniforms.h"

namespace retrofx::hosts::godot {
namespace {

void add_screens(const Outline& outline, const ScreenReads& reads, Node& node) {
    for (auto [name, sampling] : node.features.screens) {
        sampling.has_mipmaps &= reads.need_mipmaps.contains(name);
        node.screens[outline.names.contains(name) ? glsl_name(name) : name] = sampling;
    }
}

void add_node_texture(const Outline& outline, Node& node, Shader& shader) {
    const Features& features = node.features;
    const Compiled& compiled = node.compiled;
    if (!compiled.reads("TEXTURE") && !compiled.reads("TEXTURE_PIXEL_SIZE")) return;
    if (outline.names.contains("TEXTURE")) {
        outline.location.fail("TEXTURE is built in, and cannot be declared");
    }

    // If only TEXTURE's size or leftover channels are used, the shader's own sampler gets the
    // picture. TEXTURE is added last, so it still gets the picture if there is no such sampler.
    const bool is_read = features.uses("TEXTURE") || features.color_use == ColorUse::Needed;
    shader.samplers.push_back({
        .name = "TEXTURE",
        .help = "The node's texture.",
        .takes_input = is_read || shader.reads_picture,
        .is_optional = true,
    });
    node.textures["TEXTURE"] = {.name = "TEXTURE", .follows_picture = true};
}

}  // namespace

Shader open(const SourceFile& file, const Options& options) {
    Project project(file.path);
    const Material material = material_of(file, options.material, project);
    const Preprocessed code = preprocess(material.code, project);
    const Outline outline = outline_of(code.tokens, material.code.start);

    std::optional<int> version = options.version ? options.version : version_of_code(code);
    if (!version) version = version_of_surroundings(material.code, material.document, project);

    const auto node = std::make_shared<Node>(Node{features_of(outline, *version)});
    const ScreenReads reads = screen_reads_of(outline, node->features);
    node->compiled = translate(outline, node->features, reads);

    Shader shader{
        .format = fmt::format("Godot {} {} shader", *version,
                              outline.is_spatial ? "spatial" : "canvas_item"),
        .reads_picture = node->features.has_backdrop(),
        .warnings = material.warnings,
        .draw = [node](const HostContext& host) { return draw(*node, host); },
    };
    std::ranges::copy(node->features.warnings, std::back_inserter(shader.warnings));
    add_screens(outline, reads, *node);
    add_uniforms(outline, material, project, *node, shader);
    add_node_texture(outline, *node, shader);
    return shader;
}

}  // namespace retrofx::hosts::godot
