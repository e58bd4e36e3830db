#include "hosts/slang/preset.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/limits.h"
#include "base/strings.h"
#include "hosts/slang/line.h"
#include "hosts/slang/paths.h"

namespace retrofx::hosts::slang {
namespace {

constexpr std::size_t kMaxTextures = 256;

const std::map<std::string, bool> kFlags{
    {"true", true}, {"1", true}, {"false", false}, {"0", false}};

const std::map<std::string, Wrap> kWraps{{"clamp_to_border", Wrap::Border},
                                         {"clamp_to_edge", Wrap::Clamp},
                                         {"repeat", Wrap::Repeat},
                                         {"mirrored_repeat", Wrap::Mirror}};

const std::map<std::string, Scale::Of> kScaleTypes{{"source", Scale::Of::Source},
                                                   {"viewport", Scale::Of::Viewport},
                                                   {"absolute", Scale::Of::Pixel}};

template <typename Choice>
std::string no_choice(const std::string& key, const Entry& entry,
                      const std::map<std::string, Choice>& choices) {
    std::vector<std::string> names;
    names.reserve(choices.size());
    for (const auto& each : choices) names.push_back(each.first);
    return fmt::format("{} must be {}, not {}", key, quote_choices(names), quote(entry.text));
}

class PresetReader {
public:
    PresetReader(const PresetKeys& keys, std::vector<std::string>& warnings)
        : keys_(keys), warnings_(warnings) {}

    std::vector<PassSettings> passes() const {
        const double count = *number("shaders");
        if (count < 1 || count > limits::kShaderPasses) {
            find("shaders")->location.fail(
                fmt::format("a preset must have from 1 to {} passes", limits::kShaderPasses));
        }
        std::vector<PassSettings> passes(static_cast<std::size_t>(count));
        for (std::size_t i = 0; i < passes.size(); ++i) passes[i] = pass(std::to_string(i));
        return passes;
    }

    std::vector<LookUpTexture> textures() const {
        std::vector<LookUpTexture> textures;
        const Entry* list = find("textures");
        if (list == nullptr) return textures;
        for (const std::string_view item : split(list->text, ';')) {
            const std::string name(trim(item));
            if (name.empty() || std::ranges::count(textures, name, &LookUpTexture::name) > 0) {
                continue;
            }
            if (textures.size() == kMaxTextures) {
                list->location.fail(fmt::format("there are more than {} textures", kMaxTextures));
            }
            textures.push_back(texture(name, list->location));
        }
        return textures;
    }

private:
    const Entry* find(const std::string& key) const {
        const auto found = keys_.passes.find(key);
        return found == keys_.passes.end() ? nullptr : &found->second;
    }

    std::optional<double> number(const std::string& key) const {
        const Entry* entry = find(key);
        if (entry == nullptr) return std::nullopt;
        const std::optional<double> value = Line(entry->text).number();
        if (!value || *value < 0) {
            entry->location.fail(
                fmt::format("{} must be a number from 0 up, not {}", key, quote(entry->text)));
        }
        return value;
    }

    /// Real presets contain invalid choices, which RetroArch ignores, so this only warns.
    template <typename Choice>
    std::optional<Choice> choice(const std::string& key,
                                 const std::map<std::string, Choice>& choices) const {
        const Entry* entry = find(key);
        if (entry == nullptr) return std::nullopt;
        const auto found = choices.find(lower_case(entry->text));
        if (found != choices.end()) return found->second;
        warnings_.push_back(
            entry->location.prefix(no_choice(key, *entry, choices) + "; the line is ignored"));
        return std::nullopt;
    }

    /// "scale3" if it is there, or else "scale_x3".
    std::string key_for_axis(const std::string& stem, char axis, const std::string& index) const {
        return find(stem + index) != nullptr ? stem + index : stem + '_' + axis + index;
    }

    Scale scale(char axis, const std::string& index) const {
        Scale scale;
        const std::string type_key = key_for_axis("scale_type", axis, index);
        if (const Entry* type = find(type_key)) {
            const auto found = kScaleTypes.find(lower_case(type->text));
            if (found == kScaleTypes.end()) {
                type->location.fail(no_choice(type_key, *type, kScaleTypes));
            }
            scale.unit = found->second;
        }
        scale.factor = number(key_for_axis("scale", axis, index)).value_or(1);
        if (scale.unit == Scale::Of::Pixel) scale.factor = std::floor(scale.factor);
        return scale;
    }

    PassSettings pass(const std::string& index) const {
        const Entry* shader = find("shader" + index);
        if (shader == nullptr) {
            find("shaders")->location.fail(
                fmt::format(R"(this counts a pass that has no "shader{}" line)", index));
        }
        const Entry* alias = find("alias" + index);
        PassSettings pass{
            .shader = find_file(shader->text, shader->location),
            .named_at = shader->location,
            .alias = alias != nullptr ? alias->text : "",
            .frame_count_mod = std::floor(number("frame_count_mod" + index).value_or(0)),
            .is_linear = choice("filter_linear" + index, kFlags),
            .has_mipmaps = choice("mipmap_input" + index, kFlags).value_or(false),
            .wrap = choice("wrap_mode" + index, kWraps).value_or(Wrap::Border),
        };

        // Without a scale type, RetroArch ignores the pass's scale and its kind of framebuffer.
        const auto has_type = [&](char axis) {
            return find(key_for_axis("scale_type", axis, index)) != nullptr;
        };
        if (!has_type('x') && !has_type('y')) return pass;
        pass.scale = std::array{scale('x', index), scale('y', index)};
        if (choice("srgb_framebuffer" + index, kFlags).value_or(false)) {
            pass.format = PixelFormat::Srgb8;
        } else if (choice("float_framebuffer" + index, kFlags).value_or(false)) {
            pass.format = PixelFormat::RgbaHalf;
        }
        return pass;
    }

    LookUpTexture texture(const std::string& name, const json::Location& listed_at) const {
        const auto found = keys_.latest.find(name);
        if (found == keys_.latest.end()) {
            listed_at.fail("no line gives a file for the texture " + quote(name));
        }
        const Entry& path = found->second;
        return {name,
                find_file(path.text, path.location),
                path.location,
                {.is_linear = choice(name + "_linear", kFlags).value_or(true),
                 .has_mipmaps = choice(name + "_mipmap", kFlags).value_or(false),
                 .wrap = choice(name + "_wrap_mode", kWraps).value_or(Wrap::Border)}};
    }

    const PresetKeys& keys_;
    std::vector<std::string>& warnings_;
};

}  // namespace

Preset read_preset(const SourceFile& file, std::vector<std::string>& warnings) {
    const PresetKeys keys = read_keys(file, warnings);
    const PresetReader reader(keys, warnings);
    return {reader.passes(), reader.textures(), keys.latest};
}

}  // namespace retrofx::hosts::slang
