#pragma once

#include "hosts/host_context.h"

namespace retrofx::hosts::godot {

/// The conversions that Godot applies to an image before a shader samples it.
struct Preparation {
    bool flips = false;
    bool flattens = false;  ///< Composites over black.
    bool decodes = false;   ///< Converts sRGB to linear light.
    bool inverts_green = false;
    bool premultiplies = false;
};

/// Converts an image to the form that Godot would hold. Returns `image` if nothing needs to change.
graph::ImageId prepared(const HostContext& host, graph::ImageId image, Preparation preparation);

/// The index of the screen's smallest mip level.
int top_level(Size screen, int version);

/// Builds the screen's mip levels, blurred as in Godot, which GL's mipmaps are not. They are
/// stacked vertically in one image, with level n starting at row `height - (height >> (n - 1))`.
graph::ImageId blurred_levels(const HostContext& host, graph::ImageId screen, int version);

}  // namespace retrofx::hosts::godot
