#pragma once

#include "hosts/godot/language/translate.h"
#include "hosts/godot/resources/generated.h"
#include "hosts/godot/screen.h"
#include "hosts/host_context.h"

namespace retrofx::hosts::godot {

/// One of Shader::values.
struct ValueSlot {
    std::string name;
    bool is_srgb = false;          ///< The shader gets it as light.
    bool has_raw_default = false;  ///< Godot 3 decodes a colour only once it has been set.
    bool is_unset = false;         ///< No file gives it a value.
};

/// One of Shader::samplers.
struct TextureSlot {
    std::string name;
    bool is_srgb = false;
    /// If it gets the picture, it is filtered as that is. The shader does not say how.
    bool follows_picture = false;
    Vec4 blank{1, 1, 1, 1};  ///< What it reads while it is unbound.
    std::optional<Generated> generated;
    Preparation imported;  ///< What Godot does to its material's image file.
    std::string missing;  ///< If its material's image is missing, the error for leaving it unbound.
};

/// The quad that a shader is drawn on, with all that it reads. Slots are by their names in GLSL.
struct Node {
    Features features;
    Compiled compiled;
    std::map<std::string, ValueSlot> values;
    std::map<std::string, TextureSlot> textures;
    std::map<std::string, Sampling> screens;
};

graph::ImageId draw(const Node& node, const HostContext& host);

}  // namespace retrofx::hosts::godot
