#pragma once

#include <optional>

#include "base/image.h"
#include "hosts/godot/resources/document.h"

namespace retrofx::hosts::godot {

/// Decodes an Image resource to Rgba8. Returns nullopt unless it has 8 bits per channel.
std::optional<Image> embedded_image(const Section& section);

}  // namespace retrofx::hosts::godot
