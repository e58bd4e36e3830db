#include "hosts/godot/language/version.h"

#include "base/strings.h"
#include "hosts/godot/language/types.h"
#include "io/extension.h"

namespace retrofx::hosts::godot {
namespace {

constexpr std::string_view kOnlyIn3 =
    "hint_color hint_albedo hint_black hint_black_albedo hint_white hint_aniso hint_transparent "
    "SCREEN_TEXTURE DEPTH_TEXTURE WORLD_MATRIX EXTRA_MATRIX CAMERA_MATRIX INV_CAMERA_MATRIX "
    "MODULATE NORMALMAP NORMALMAP_DEPTH ALPHA_SCISSOR TRANSMISSION LIGHT_VEC LIGHT_HEIGHT "
    "depth_test_disable depth_draw_alpha_prepass";

constexpr std::string_view kOnlyIn4 =
    "source_color hint_screen_texture hint_depth_texture hint_enum hint_default_white "
    "hint_default_black hint_default_transparent filter_nearest filter_linear "
    "filter_nearest_mipmap filter_linear_mipmap filter_nearest_mipmap_anisotropic "
    "filter_linear_mipmap_anisotropic repeat_enable repeat_disable group_uniforms global instance "
    "PI TAU E MODEL_MATRIX CANVAS_MATRIX SCREEN_MATRIX VIEW_MATRIX INV_VIEW_MATRIX NORMAL_MAP "
    "NORMAL_MAP_DEPTH REGION_RECT LIGHT_VERTEX SHADOW_VERTEX ALPHA_SCISSOR_THRESHOLD "
    "depth_test_disabled depth_prepass_alpha fog_disabled";

}  // namespace

std::optional<int> version_of_code(const Preprocessed& code) {
    std::set<std::string_view> declared;
    std::set<std::string_view> used;
    std::string_view before;
    for (const Token& token : code.tokens) {
        (type_named(before) || is_sampler_type(before) ? declared : used).insert(token.text);
        before = token.text;
    }
    const auto votes = [&](std::string_view words) {
        std::ptrdiff_t count = 0;
        for (const std::string_view word : split(words, ' ')) {
            if (!declared.contains(word) && used.contains(word)) ++count;
        }
        return count;
    };
    // Godot 4 predefines PI, and does not allow it to be redeclared.
    const std::ptrdiff_t for_3 = votes(kOnlyIn3) + (declared.contains("PI") ? 1 : 0);
    const std::ptrdiff_t for_4 = votes(kOnlyIn4) + (code.has_directives ? 1 : 0);
    if (for_3 == for_4) return std::nullopt;
    return for_3 > for_4 ? 3 : 4;
}

int version_of_surroundings(const SourceFile& code, const Document* material, Project& project) {
    if (extension_of(code.path) == ".shader") return 3;
    if (material != nullptr && material->sections.size() > 1) {
        const std::string format = material->sections[1].attribute("format");
        if (!format.empty()) return format == "2" ? 3 : 4;
    }
    const Document* settings = project.settings();
    return settings != nullptr && settings->sections[0].number("config_version", 5) < 5 ? 3 : 4;
}

}  // namespace retrofx::hosts::godot
