#pragma once

#include "hosts/godot/project.h"

namespace retrofx::hosts::godot {

/// A shader's code, and the ShaderMaterial that gives it values, if there is one.
struct Material {
    SourceFile code;
    std::optional<Resource> resource;
    const Document* document = nullptr;  ///< The resource file that either came from, if any.
    std::vector<std::string> warnings;

    /// Null if it leaves the uniform at its default.
    const Variant* value_of(const std::string& uniform) const;
    /// The names that it has values for.
    std::vector<std::string> uniforms() const;
};

/// `file` is code, a resource or a scene. `values` is a resource or a scene, or is empty.
Material material_of(const SourceFile& file, const std::filesystem::path& values, Project& project);

}  // namespace retrofx::hosts::godot
