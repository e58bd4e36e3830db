#pragma once

#include "hosts/godot/resources/scene.h"

namespace retrofx::hosts::godot {

/// A shader's code, and the ShaderMaterial that gives it values, if there is one.
struct Material {
    SourceFile code;
    std::optional<Resource> resource;
    const Document* document = nullptr;  ///< The resource or scene that was named, if any.
    std::vector<std::string> warnings;

    /// The material's value for a uniform. Both pointers are null if it keeps the default.
    Given value_of(const std::string& uniform) const;
    /// The names of the uniforms that the material has values for.
    std::vector<std::string> uniforms() const;
};

/// The values of these `instance` uniforms on the first node that uses the material. Warns if a
/// later node has different values.
std::map<std::string, Given> instance_values(const Material& material,
                                             const std::vector<std::string>& uniforms,
                                             Project& project, std::vector<std::string>& warnings);

/// `file` is code, a resource or a scene. `values` is a resource or a scene, or is empty.
Material material_of(const SourceFile& file, const std::filesystem::path& values, Project& project);

}  // namespace retrofx::hosts::godot
