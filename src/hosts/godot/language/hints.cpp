#include "hosts/godot/language/hints.h"

#include <algorithm>

#include "base/strings.h"

namespace retrofx::hosts::godot {
namespace {

/// The hints of both Godot 3 and Godot 4.
constexpr std::string_view kHints =
    "hint_range hint_enum hint_color source_color color_conversion_disabled instance_index "
    "hint_albedo hint_black_albedo hint_white hint_black hint_transparent hint_normal hint_aniso "
    "hint_anisotropy hint_default_white hint_default_black hint_default_transparent "
    "hint_roughness_r hint_roughness_g hint_roughness_b hint_roughness_a hint_roughness_gray "
    "hint_roughness_normal hint_screen_texture hint_depth_texture hint_normal_roughness_texture "
    "filter_nearest filter_linear filter_nearest_mipmap filter_linear_mipmap "
    "filter_nearest_mipmap_anisotropic filter_linear_mipmap_anisotropic repeat_enable "
    "repeat_disable";

/// The values of hint_enum's choices: the previous value plus one, or explicit as in "Fast:60".
std::vector<double> values_of(const std::vector<std::string>& choices) {
    std::vector<double> values;
    for (const std::string& choice : choices) {
        const double next = values.empty() ? 0 : values.back() + 1;
        const std::vector<std::string_view> parts = split(choice, ':');
        values.push_back(parts.size() > 1 ? parse_number(parts.back()).value_or(next) : next);
    }
    return values;
}

}  // namespace

std::optional<Vec4> blank_of(const Uniform& sampler) {
    for (const std::string& hint : sampler.hints) {
        if (hint.ends_with("_white")) return Vec4{1, 1, 1, 1};
        if (hint.ends_with("_black") || hint == "hint_black_albedo") return Vec4{0, 0, 0, 1};
        if (hint.ends_with("_transparent")) return Vec4{};
        if (hint.ends_with("_normal")) return Vec4{0.5, 0.5, 1, 1};
        if (hint.starts_with("hint_aniso")) return Vec4{1, 0.5, 0, 1};
    }
    return std::nullopt;
}

void set_range(const Uniform& uniform, Declared& declared) {
    if (uniform.range.size() >= 2) {
        declared.min = uniform.range[0];
        declared.max = uniform.range[1];
    } else if (!uniform.choices.empty()) {
        const std::vector<double> values = values_of(uniform.choices);
        declared.min = std::ranges::min(values);
        declared.max = std::ranges::max(values);
    }
    if (uniform.type == "uint" || uniform.type.starts_with("uvec")) {
        declared.min = std::max(declared.min.value_or(0), 0.0);
    }
}

void warn_of_unknown_hints(const Uniform& uniform, std::vector<std::string>& warnings) {
    const std::vector<std::string_view> known = split(kHints, ' ');
    for (const std::string& hint : uniform.hints) {
        if (std::ranges::count(known, hint) > 0) continue;
        warnings.push_back(uniform.location.prefix(
            "unknown hint " + quote(hint) +
            suggest(hint, std::vector<std::string>(known.begin(), known.end()))));
    }
}

}  // namespace retrofx::hosts::godot
