#include "hosts/godot/material.h"

#include <fmt/core.h>

namespace retrofx::hosts::godot {
namespace {

constexpr std::string_view kMaterialType = "ShaderMaterial";
constexpr std::string_view kValueFolders[] = {"shader_parameter/", "shader_param/"};

/// The file itself, or else those that it holds.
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
    return project.files().read(project.require(shader->name, material.document->path, at), at);
}

/// Of a scene's materials, those with this shader. A lone material suits any.
std::vector<Resource> materials_for(const SourceFile& shader, const Document& document,
                                    Project& project) {
    std::vector<Resource> materials = materials_in(document);
    if (materials.size() == 1) return materials;
    std::erase_if(materials, [&](const Resource& material) {
        const std::optional<Resource> own = project.follow(material, "shader");
        std::error_code missing;
        return !own || !equivalent(own->file, shader.path, missing);
    });
    if (materials.empty()) {
        document.sections[0].location.fail("none of this file's materials has the shader " +
                                           quote(shader.path.filename().string()));
    }
    return materials;
}

}  // namespace

const Variant* Material::value_of(const std::string& uniform) const {
    if (!resource) return nullptr;
    for (const std::string_view folder : kValueFolders) {
        const Variant* value = resource->section->find(std::string(folder) + uniform);
        if (value != nullptr && !(value->text.empty() && value->numbers.empty())) return value;
    }
    return nullptr;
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

Material material_of(const SourceFile& file, const std::filesystem::path& values,
                     Project& project) {
    Material material{file};
    if (is_document(file.text)) {
        material.document = &project.document(file);
        const std::optional<Resource> whole = main_resource(*material.document);
        if (whole && whole->type.ends_with("Shader")) {
            material.code = embedded_code(*whole);
        } else {
            material.resource = first_of(materials_in(*material.document), material.warnings);
            material.code = code_of(*material.resource, project);
        }
    }
    if (!values.empty()) {
        const SourceFile text = project.files().read(values);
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
