#pragma once

#include <functional>

#include "base/image.h"
#include "hosts/godot/resources/project.h"

namespace retrofx::hosts::godot {

/// A texture that a resource describes, where there is no image file.
struct Generated {
    Size size;
    PixelFormat format = PixelFormat::Rgba8;
    std::function<Image()> make;
    std::string caveat;  ///< How it differs from Godot's, if it does.
};

/// For gradients, curves, noise and embedded images. Nothing for other resources.
std::optional<Generated> generated_from(const Resource& texture, Project& project);

}  // namespace retrofx::hosts::godot
