#pragma once

#include <functional>

#include "base/image.h"
#include "hosts/godot/resources/project.h"

namespace retrofx::hosts::godot {

/// A texture that is generated from a resource's description, with no image file.
struct Generated {
    Size size;
    PixelFormat format = PixelFormat::Rgba8;
    std::function<Image()> make;
    std::string caveat;  ///< How it differs from Godot's, if it does.
};

/// Supports gradients, curves, noise and embedded images. Returns nullopt for other resources.
std::optional<Generated> generated_from(const Resource& texture, Project& project);

}  // namespace retrofx::hosts::godot
