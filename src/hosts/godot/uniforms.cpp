#include "hosts/godot/uniforms.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/strings.h"
#include "hosts/godot/language/hints.h"
#include "io/input_file.h"

namespace retrofx::hosts::godot {
namespace {

Given given_for(const Uniform& uniform, const Material& material, Project& project) {
    if (!uniform.is_global) return material.value_of(uniform.name);
    const Document* settings = project.settings();
    const Section* globals = settings != nullptr ? settings->find("shader_globals") : nullptr;
    const Variant* entry = globals != nullptr ? globals->find(uniform.name) : nullptr;
    return {entry != nullptr ? find(entry->members, "value") : nullptr, settings};
}

/// Returns the matrix's columns. Godot saves a Basis, alone or in a Transform3D, row by row.
std::vector<Vec4> matrix_from(std::span<const double> n, const Type& type) {
    std::vector<Vec4> columns{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
    if (n.size() == 6) {
        columns[0] = {n[0], n[1]};
        columns[1] = {n[2], n[3]};
        columns[type.columns == 3 ? 2 : 3] = {n[4], n[5], type.columns == 3 ? 1.0 : 0.0, 1};
    } else {
        for (std::size_t i = 0; i < 3; ++i) columns[i] = {n[i], n[i + 3], n[i + 6]};
        if (n.size() == 12) columns[3] = {n[9], n[10], n[11], 1};
    }
    columns.resize(type.columns);
    return columns;
}

/// Splits `numbers` into one vector every `stride` numbers.
std::vector<Vec4> vectors_of(std::span<const double> numbers, std::size_t stride) {
    std::vector<Vec4> vectors;
    for (; numbers.size() >= stride; numbers = numbers.subspan(stride)) {
        std::ranges::copy(numbers.first(std::min<std::size_t>(stride, 4)),
                          vectors.emplace_back().begin());
    }
    return vectors;
}

/// Converts a value to the uniform's vectors. Returns an empty list if the type does not match.
std::vector<Vec4> vectors_from(const Variant& value, const Uniform& uniform, const Type& type) {
    const std::vector<double>& numbers = value.numbers;
    if (value.type.ends_with("Resource")) return {};
    if (type.columns > 1) {
        if (is_one_of(value.type, {"Transform2D", "Basis", "Transform", "Transform3D"}) &&
            (numbers.size() == 6 || numbers.size() == 9 || numbers.size() == 12)) {
            return matrix_from(numbers, type);
        }
        return vectors_of(numbers, value.type == "Projection" ? 4 : type.rows);
    }
    if (uniform.count > 0) return vectors_of(numbers, value.stride > 0 ? value.stride : type.rows);
    if (numbers.size() == 1 && type.scalar == Scalar::Bool && type.rows > 1) {
        Vec4 flags{};  // A bvec is saved as a bit mask.
        for (int i = 0; i < 4; ++i) flags[i] = std::fmod(std::floor(numbers[0] / (1 << i)), 2);
        return {flags};
    }
    if (numbers.empty() || (numbers.size() == 1) != (type.rows == 1)) return {};
    return vectors_of(numbers, numbers.size());
}

std::string help_of(const Uniform& uniform) {
    std::string help = uniform.is_global     ? "A global "
                       : uniform.is_instance ? "An instance uniform "
                                             : "A uniform ";
    help += uniform.type + (uniform.count > 0 ? fmt::format("[{}]", uniform.count) : "");
    if (!uniform.group.empty()) help += ", in " + uniform.group;
    if (!uniform.choices.empty()) help += ": " + join(uniform.choices, ", ");
    return help + ".";
}

/// Returns null if the image has no .import file.
const Section* import_options_of(const Resource& texture, Project& project) {
    const std::filesystem::path path = texture.file.string() + ".import";
    return input_exists(path) ? project.document(path, {}).find("params") : nullptr;
}

/// Godot 3 stores the filter and wrap mode in the texture, not in the sampler.
Sampling sampling_in_3(const Resource& texture, Project& project) {
    if (texture.section != nullptr) {
        const bool is_noise = texture.type == "NoiseTexture";
        const auto flags =
            static_cast<int>(std::fmod(texture.section->number("flags", is_noise ? 7 : 4), 64));
        return {(flags & 4) != 0, (flags & 1) != 0, (flags & 2) != 0 ? Wrap::Repeat : Wrap::Clamp};
    }
    const Section* params = import_options_of(texture, project);
    if (params == nullptr) return {.is_linear = true};
    const double repeat = params->number("flags/repeat", 0);
    return {params->flag("flags/filter", true), params->flag("flags/mipmaps"),
            repeat == 2   ? Wrap::Mirror
            : repeat == 1 ? Wrap::Repeat
                          : Wrap::Clamp};
}

/// Warns only if no parameter matches, because Godot keeps the values of deleted uniforms.
void warn_if_unused(const Material& material, const Outline& outline, Shader& shader) {
    const std::vector<std::string> names = material.uniforms();
    const auto is_given = [&](const Uniform& each) {
        return std::ranges::count(names, each.name) > 0;
    };
    if (names.empty() || std::ranges::any_of(outline.uniforms, is_given)) return;
    shader.warnings.push_back(material.resource->section->location.prefix(
        "none of this material's parameters, such as " + quote(names.front()) +
        ", is a uniform of the shader"));
}

class Uniforms {
public:
    Uniforms(Project& project, Node& node, Shader& shader)
        : project_(project), features_(node.features), node_(node), shader_(shader) {}

    void add_value(const Uniform& uniform, const Type& type, const Given& given) {
        Declared declared{
            .name = uniform.name,
            .help = help_of(uniform),
            .scalar = type.scalar,
            .components = static_cast<int>(type.rows),
            .is_color = uniform.is_color(),
            .count = type.columns > 1 ? type.columns * std::max<std::size_t>(uniform.count, 1)
                                      : uniform.count,
            .initial = vectors_of(uniform.initial, type.rows),
        };
        if (given.value != nullptr) {
            std::vector<Vec4> vectors = vectors_from(*given.value, uniform, type);
            if (vectors.empty()) {
                warn(given, uniform, "this is not a " + uniform.type + ", and is left out");
            } else {
                declared.initial = std::move(vectors);
            }
        }
        const bool is_unset = declared.initial.empty();
        if (is_unset && uniform.is_color() && uniform.count == 0) declared.initial = {{0, 0, 0, 1}};
        set_range(uniform, declared);
        shader_.values.push_back(spec_of(declared));
        node_.values[glsl_name(uniform.name)] = {
            .name = uniform.name,
            .is_srgb = features_.is_spatial && uniform.is_color(),
            .has_raw_default = features_.version == 3 && given.value == nullptr,
            .is_unset = is_unset && type.scalar != Scalar::Bool && uniform.choices.empty(),
        };
    }

    void add_sampler(const Uniform& uniform, const Given& given) {
        const std::optional<Vec4> blank = blank_of(uniform);
        const bool is_3 = features_.version == 3;
        Sampler sampler{
            .name = uniform.name,
            .help = help_of(uniform),
            .sampling = sampling_of(uniform, features_.is_spatial && !is_3),
            .is_optional = blank.has_value(),
        };
        TextureSlot slot{
            .name = uniform.name,
            .is_srgb =
                features_.is_spatial && (uniform.is_color() || uniform.has("hint_black_albedo")),
            .follows_picture = is_3,
            .blank = blank.value_or(Vec4{1, 1, 1, 1}),
        };
        if (const std::optional<Resource> texture = texture_of(uniform, given)) {
            if (texture->section == nullptr) {
                sampler.file = texture->file;
                if (texture->file.empty()) {
                    slot.missing = given.value->location.prefix(fmt::format(
                        "{0}: {1}; restore it, or give {0} an image in \"params\" or with --set",
                        uniform.name, project_.cannot_find(texture->name)));
                    sampler.has_own_image = true;
                } else if (const Section* options = import_options_of(*texture, project_)) {
                    sampler.sampling.has_mipmaps &= options->flag("mipmaps/generate", true);
                    slot.imported = {.inverts_green = options->flag("process/normal_map_invert_y"),
                                     .premultiplies = options->flag("process/premult_alpha")};
                }
            } else {
                slot.generated = generate(*texture, uniform, given);
                sampler.has_own_image = slot.generated.has_value();
                // Gradients and curves have no mipmaps in Godot.
                if (slot.generated && texture->type != "ImageTexture") {
                    sampler.sampling.has_mipmaps &= texture->section->flag(
                        "generate_mipmaps", texture->type.starts_with("Noise"));
                }
            }
            if (is_3 && (slot.generated || !sampler.file.empty())) {
                sampler.sampling = sampling_in_3(*texture, project_);
            }
        }
        shader_.samplers.push_back(std::move(sampler));
        node_.textures[glsl_name(uniform.name)] = std::move(slot);
    }

private:
    void warn(const Given& given, const Uniform& uniform, const std::string& message) {
        shader_.warnings.push_back(given.value->location.prefix(uniform.name + ": " + message));
    }

    std::optional<Resource> texture_of(const Uniform& uniform, const Given& given) {
        if (given.value == nullptr || given.value->text.empty()) return std::nullopt;
        std::optional<Resource> texture =
            uniform.is_global ? project_.resource_at(given.value->text, given.document->path,
                                                     given.value->location)
                              : project_.follow(given.value, *given.document);
        if (!texture) warn(given, uniform, "this is not a texture, and is left out");
        // A sampler gets the whole underlying texture of these wrappers.
        for (const auto& [type, property] :
             {std::pair{"CanvasTexture", "diffuse_texture"}, std::pair{"AtlasTexture", "atlas"}}) {
            if (!texture || texture->section == nullptr || texture->type != type) continue;
            if (auto inner = project_.follow(*texture, property)) texture = std::move(inner);
        }
        return texture;
    }

    std::optional<Generated> generate(const Resource& texture, const Uniform& uniform,
                                      const Given& given) {
        std::optional<Generated> generated = generated_from(texture, project_);
        if (!generated) {
            warn(given, uniform,
                 "this " + texture.type + " is not supported or is empty, and is left out");
        } else if (!generated->caveat.empty()) {
            warn(given, uniform, generated->caveat);
        }
        return generated;
    }

    Project& project_;
    const Features& features_;
    Node& node_;
    Shader& shader_;
};

}  // namespace

void add_uniforms(const Outline& outline, const Material& material, Project& project, Node& node,
                  Shader& shader) {
    Uniforms uniforms(project, node, shader);
    warn_if_unused(material, outline, shader);
    std::vector<std::string> instance_names;
    for (const Uniform& uniform : outline.uniforms) {
        if (uniform.is_instance) instance_names.push_back(uniform.name);
    }
    std::map<std::string, Given> of_node =
        instance_values(material, instance_names, project, shader.warnings);
    for (const Uniform& uniform : outline.uniforms) {
        warn_of_unknown_hints(uniform, shader.warnings);
        if (const std::optional<Type> type = type_named(uniform.type)) {
            uniforms.add_value(uniform, *type,
                               uniform.is_instance ? of_node[uniform.name]
                                                   : given_for(uniform, material, project));
        } else if (!uniform.has("hint_screen_texture") &&
                   node.compiled.reads(glsl_name(uniform.name))) {
            uniforms.add_sampler(uniform, given_for(uniform, material, project));
        }
    }
}

}  // namespace retrofx::hosts::godot
