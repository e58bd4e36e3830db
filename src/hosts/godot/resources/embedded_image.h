#pragma once

#include <optional>

#include "base/image.h"
#include "hosts/godot/resources/document.h"

namespace retrofx::hosts::godot {

/// The pixels of an Image resource, as Rgba8. Nothing unless it has 8 bits a channel.
std::optional<Image> embedded_image(const Section& section);

}  // namespace retrofx::hosts::godot
