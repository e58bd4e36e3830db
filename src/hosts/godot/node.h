#pragma once

#include "hosts/godot/language/translate.h"
#include "hosts/godot/resources/generated.h"
#include "hosts/godot/screen.h"
#include "hosts/host_context.h"

namespace retrofx::hosts::godot {

/// The binding of one of Shader::values.
struct ValueSlot {
    std::string name;
    bool is_srgb = false;          ///< The value is converted to linear light.
    bool has_raw_default = false;  ///< Godot 3 decodes a colour only once it has been set.
    bool is_unset = false;         ///< No file gives it a value.
};

/// The binding of one of Shader::samplers.
struct TextureSlot {
    std::string name;
    bool is_srgb = false;
    /// The shader specifies no filter, so a sampler bound to the picture uses the picture's filter.
    bool follows_picture = false;
    Vec4 blank{1, 1, 1, 1};  ///< The colour read while unbound.
    std::optional<Generated> generated;
    Preparation imported;  ///< Godot's import processing of the material's image file.
    std::string missing;   ///< The error if the material's image is missing and not replaced.
};

/// The quad that a shader is drawn on, with all of its inputs. The maps are keyed by GLSL name.
struct Node {
    Features features;
    Compiled compiled;
    std::map<std::string, ValueSlot> values;
    std::map<std::string, TextureSlot> textures;
    std::map<std::string, Sampling> screens;
};

graph::ImageId draw(const Node& node, const HostContext& host);

}  // namespace retrofx::hosts::godot
