#include "hosts/godot/resources/material.h"

#include <algorithm>

#include <fmt/core.h>

namespace retrofx::hosts::godot {
namespace {

constexpr std::string_view kMaterialType = "ShaderMaterial";
constexpr std::string_view kValueFolders[] = {"shader_parameter/", "shader_param/"};

/// Godot writes "null" for a value that is not set.
bool is_set(const Variant* value) {
    return value != nullptr && !(value->text.empty() && value->numbers.empty());
}

/// The document's main resource if it is a ShaderMaterial, or else its embedded ShaderMaterials.
std::vector<Resource> materials_in(const Document& document) {
    std::vector<Resource> materials;
    if (const auto whole = main_resource(document); whole && whole->type == kMaterialType) {
        return {*whole};
    }
    for (const Section& section : document.sections) {
        if (section.tag == "sub_resource" && section.attribute("type") == kMaterialType &&
            section.find("shader") != nullptr) {
            materials.push_back({std::string(kMaterialType), &document, &section});
        }
    }
    return materials;
}

/// The ShaderMaterials that a scene's nodes use, including those in other files.
std::vector<Resource> materials_used_in(const Document& document, Project& project) {
    std::vector<Resource> materials;
    std::set<const Section*> seen;
    Scene scene(document, project);
    for (const std::string& node : scene.nodes()) {
        for (const Resource& each : scene.materials_of(node)) {
            if (each.section != nullptr && each.type == kMaterialType &&
                each.section->find("shader") != nullptr && seen.insert(each.section).second) {
                materials.push_back(each);
            }
        }
    }
    return materials;
}

std::vector<Resource> materials_of(const Document& document, Project& project) {
    std::vector<Resource> materials = materials_in(document);
    if (materials.empty()) materials = materials_used_in(document, project);
    if (materials.empty()) document.sections[0].location.fail("this file has no ShaderMaterial");
    return materials;
}

Resource first_of(const std::vector<Resource>& materials, std::vector<std::string>& warnings) {
    if (materials.size() > 1) {
        warnings.push_back(materials[0].section->location.prefix(
            fmt::format("this is the first of {} materials, and is the one used; to use another, "
                        "save it as a .tres file",
                        materials.size())));
    }
    return materials[0];
}

SourceFile embedded_code(const Resource& shader) {
    const Variant* code = shader.section->find("code");
    if (code == nullptr) shader.section->location.fail("this " + shader.type + " holds no code");
    return {shader.document->path, code->text, code->location};
}

SourceFile code_of(const Resource& material, Project& project) {
    const json::Location& at = material.section->location;
    const std::optional<Resource> shader = project.follow(material, "shader");
    if (!shader) at.fail("this material has no shader");
    if (shader->section != nullptr) return embedded_code(*shader);
    if (shader->file.empty()) at.fail(project.cannot_find(shader->name));
    return Files::read(shader->file, at);
}

/// The document's materials that use `shader`. If it has only one material, that is used
/// regardless.
std::vector<Resource> materials_for(const SourceFile& shader, const Document& document,
                                    Project& project) {
    const auto with_shader = [&](std::vector<Resource> materials) {
        std::erase_if(materials, [&](const Resource& material) {
            const std::optional<Resource> own = project.follow(material, "shader");
            std::error_code missing;
            return !own || !equivalent(own->file, shader.path, missing);
        });
        return materials;
    };
    std::vector<Resource> materials = with_shader(materials_in(document));
    if (materials.empty()) materials = with_shader(materials_used_in(document, project));
    if (!materials.empty()) return materials;
    materials = materials_of(document, project);
    if (materials.size() > 1) {
        document.sections[0].location.fail("none of this file's materials has the shader " +
                                           quote(shader.path.filename().string()));
    }
    return materials;
}

}  // namespace

Given Material::value_of(const std::string& uniform) const {
    if (!resource) return {};
    for (const std::string_view folder : kValueFolders) {
        const Variant* value = resource->section->find(std::string(folder) + uniform);
        if (is_set(value)) return {value, resource->document};
    }
    return {};
}

std::vector<std::string> Material::uniforms() const {
    std::vector<std::string> names;
    if (!resource) return names;
    for (const Property& each : resource->section->properties) {
        for (const std::string_view folder : kValueFolders) {
            if (each.name.starts_with(folder)) names.push_back(each.name.substr(folder.size()));
        }
    }
    return names;
}

std::map<std::string, Given> instance_values(const Material& material,
                                             const std::vector<std::string>& uniforms,
                                             Project& project, std::vector<std::string>& warnings) {
    if (uniforms.empty() || !material.resource) return {};
    Scene scene(*material.document, project);
    std::optional<std::string> first;
    std::map<std::string, Given> values;
    for (const std::string& node : scene.nodes()) {
        const std::vector<Resource> used = scene.materials_of(node);
        if (std::ranges::count(used, material.resource->section, &Resource::section) == 0) continue;
        std::map<std::string, Given> own;
        for (const std::string& name : uniforms) {
            const Given given = scene.property(node, "instance_shader_parameters/" + name);
            if (is_set(given.value)) own[name] = given;
        }
        const auto is_same = [](const auto& a, const auto& b) {
            return a.first == b.first && a.second.value->numbers == b.second.value->numbers;
        };
        if (!first) {
            first = node;
            values = std::move(own);
        } else if (!std::ranges::equal(own, values, is_same)) {
            warnings.push_back(material.document->sections[0].location.prefix(fmt::format(
                "the nodes {} and {} share the material and differ in their instance parameters; "
                "the first's are used, and \"params\" or --set gives others",
                quote(*first), quote(node))));
            break;
        }
    }
    return values;
}

Material material_of(const SourceFile& file, const std::filesystem::path& values,
                     Project& project) {
    Material material{file};
    if (is_document(file.text)) {
        material.document = &project.document(file);
        const std::optional<Resource> whole = main_resource(*material.document);
        if (whole && whole->type.ends_with("Shader")) {
            material.code = embedded_code(*whole);
        } else {
            material.resource =
                first_of(materials_of(*material.document, project), material.warnings);
            material.code = code_of(*material.resource, project);
        }
    }
    if (!values.empty()) {
        const SourceFile text = Files::read(values);
        if (!is_document(text.text)) text.start.fail("this is not a Godot material saved as text");
        material.document = &project.document(text);
        material.resource =
            first_of(materials_for(material.code, *material.document, project), material.warnings);
    }
    if (material.resource) {
        const Variant* next = material.resource->section->find("next_pass");
        if (next != nullptr && !next->type.empty()) {
            material.warnings.push_back(
                next->location.prefix("next_pass is not drawn; add it as a second shader"));
        }
    }
    return material;
}

}  // namespace retrofx::hosts::godot
