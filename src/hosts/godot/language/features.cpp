#include "hosts/godot/language/features.h"

#include <algorithm>

#include "base/strings.h"

namespace retrofx::hosts::godot {
namespace {

const std::map<std::string, Blend> kBlends{
    {"blend_mix", Blend::Mix},
    {"blend_add", Blend::Add},
    {"blend_sub", Blend::Subtract},
    {"blend_mul", Blend::Multiply},
    {"blend_premul_alpha", Blend::Premultiplied},
    {"blend_disabled", Blend::Disabled},
};

/// Prefixes of the other valid render modes. Most concern light or depth, and have no effect here.
constexpr std::string_view kModeStarts =
    "unshaded skip_vertex_transform world_vertex_coords depth_ cull_ diffuse_ specular_ shadow "
    "ambient_light_ vertex_lighting ensure_correct_normals sss_mode_ particle_trails "
    "alpha_to_coverage fog_disabled debug_shadow_splits async_";

constexpr std::string_view kSdfFunctions =
    "texture_sdf texture_sdf_normal sdf_to_screen_uv screen_uv_to_sdf";

Blend blend_of(const Outline& outline) {
    Blend blend = Blend::Mix;
    for (const std::string& mode : outline.modes) {
        const auto starts_it = [&](std::string_view start) { return mode.starts_with(start); };
        if (kBlends.contains(mode)) {
            blend = kBlends.at(mode);
        } else if (std::ranges::none_of(split(kModeStarts, ' '), starts_it)) {
            outline.location.fail("the render mode " + quote(mode) + " is not supported");
        }
    }
    return blend;
}

void refuse_unsupported(const Token& word, const Outline& outline) {
    if (outline.names.contains(word.text)) return;
    if (word == "DEPTH_TEXTURE") {
        word.location.fail("DEPTH_TEXTURE is not supported: a picture has no depth");
    }
    static const std::vector<std::string_view> functions = split(kSdfFunctions, ' ');
    if (std::ranges::find(functions, word.text) != functions.end()) {
        word.location.fail(word.text + "() is not supported: there are no light occluders");
    }
}

void refuse_unsupported(const Uniform& sampler) {
    for (const std::string hint : {"hint_depth_texture", "hint_normal_roughness_texture"}) {
        if (!sampler.has(hint)) continue;
        sampler.location.fail(hint +
                              " is not supported: a picture has only colours. Without the "
                              "hint, the sampler can take an image");
    }
    if (sampler.count > 0) sampler.location.fail("arrays of samplers are not supported");
    if (sampler.type != "sampler2D" && sampler.type != "samplerExternalOES") {
        sampler.location.fail(sampler.type + " is not supported, only sampler2D");
    }
}

/// Collects the identifiers used, except a function's sampler parameters, which may shadow
/// uniforms.
void add_words(const Definition& definition, const Outline& outline, Features& features) {
    std::set<std::string_view> own;
    std::string_view before;
    for (const Token& token : definition.tokens) {
        if (is_sampler_type(before)) own.insert(token.text);
        if (token.kind == Token::Kind::Word && before != "." && !own.contains(token.text)) {
            refuse_unsupported(token, outline);
            features.words.insert(token.text);
        }
        before = token.text;
    }
}

}  // namespace

Sampling sampling_of(const Uniform& sampler, bool is_spatial) {
    Sampling sampling{true, is_spatial, is_spatial ? Wrap::Repeat : Wrap::Clamp};
    for (const std::string& hint : sampler.hints) {
        if (hint.starts_with("filter_")) {
            sampling.is_linear = hint.starts_with("filter_linear");
            sampling.has_mipmaps = hint.find("mipmap") != std::string::npos;
        }
        if (hint == "repeat_enable") sampling.wrap = Wrap::Repeat;
        if (hint == "repeat_disable") sampling.wrap = Wrap::Clamp;
    }
    return sampling;
}

Features features_of(const Outline& outline, int version) {
    if (outline.is_spatial && !outline.modes.contains("unshaded")) {
        outline.location.fail(
            "lit spatial shaders are not supported; with \"render_mode "
            "unshaded\", its ALBEDO is drawn");
    }
    Features features{version, outline.is_spatial, blend_of(outline),
                      color_use_of(outline, version)};
    for (const char* stage : {"vertex", "fragment"}) {
        for (const Definition* each : outline.needed_by(stage)) add_words(*each, outline, features);
    }

    if (features.uses("SCREEN_TEXTURE") && !outline.names.contains("SCREEN_TEXTURE")) {
        features.screens["SCREEN_TEXTURE"] = {.is_linear = true, .has_mipmaps = true};
    }
    for (const Uniform& uniform : outline.uniforms) {
        if (!is_sampler_type(uniform.type) || !features.uses(uniform.name)) continue;
        refuse_unsupported(uniform);
        if (uniform.has("hint_screen_texture")) {
            features.screens[uniform.name] = sampling_of(uniform, outline.is_spatial);
        }
    }

    // Godot 3 honours blend_disabled only in a transparent viewport.
    if (version == 3 && features.blend == Blend::Disabled) features.blend = Blend::Mix;

    const Definition* light = outline.function("light");
    if (light != nullptr && mentions(light->tokens, ";") && !outline.modes.contains("unshaded")) {
        features.warnings.push_back(
            light->tokens[0].location.prefix("light() is not run, as there are no lights"));
    }
    return features;
}

}  // namespace retrofx::hosts::godot
