#pragma once

#include "hosts/host_context.h"

namespace retrofx::hosts::godot {

struct Preparation {
    bool flips = false;
    bool flattens = false;  ///< Lays it over black.
    bool decodes = false;   ///< From sRGB to light.
    bool inverts_green = false;
    bool premultiplies = false;
};

/// An image as Godot would hold it. It is the same one if there is nothing to do.
graph::ImageId prepared(const HostContext& host, graph::ImageId image, Preparation preparation);

/// The screen's smallest mipmap level.
int top_level(Size screen, int version);

/// Godot blurs each of the screen's mipmap levels, which a driver's mipmaps would not. This has
/// them in a column, level n from row `height - (height >> (n - 1))`.
graph::ImageId blurred_levels(const HostContext& host, graph::ImageId screen, int version);

}  // namespace retrofx::hosts::godot
