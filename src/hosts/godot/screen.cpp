#include "hosts/godot/screen.h"

#include <algorithm>

namespace retrofx::hosts::godot {
namespace {

using graph::Access;
using graph::AlphaMode;
using graph::ImageId;

/// Blur weights, from the centre tap outwards.
constexpr Vec4 kWideBlur{0.214607, 0.189879, 0.131514, 0.071303};
constexpr Vec4 kNarrowBlur{0.38774, 0.24477, 0.06136, 0};

ImageId blurred(const HostContext& host, ImageId image, Size size, Vec2 step_px, Vec4 weights) {
    const graph::Stage stage{
        .shader = "hosts/godot_blur.glsl",
        .inputs = {{"input", image, Access::Texture}},
        .uniforms = {{"step_px", graph::Type::Vec2, step_px},
                     {"weights", graph::Type::Vec4, weights}},
    };
    return host.graph.add({host.label, size, AlphaMode::Data, host.graph[image].format, stage});
}

}  // namespace

ImageId prepared(const HostContext& host, ImageId image, Preparation preparation) {
    if (host.graph[image].alpha_mode == AlphaMode::Opaque) preparation.flattens = false;
    if (!preparation.flips && !preparation.flattens && !preparation.decodes &&
        !preparation.inverts_green && !preparation.premultiplies)
        return image;
    const graph::Stage stage{
        .shader = "hosts/godot_prepare.glsl",
        .inputs = {{"input", image, Access::Texture}},
        .uniforms = {graph::flag("flips", preparation.flips),
                     graph::flag("flattens", preparation.flattens),
                     graph::flag("inverts_green", preparation.inverts_green),
                     graph::flag("premultiplies", preparation.premultiplies),
                     graph::flag("decodes", preparation.decodes)},
        .texelwise = true,
    };
    return host.graph.add({host.label, host.graph[image].size, AlphaMode::Data,
                           preparation.decodes ? PixelFormat::RgbaHalf : PixelFormat::Rgba8,
                           stage});
}

int top_level(Size screen, int version) {
    const int min_side = version == 3 ? 2 : 1;
    int level = 0;
    while (std::min(screen.width, screen.height) >> (level + 1) >= min_side) ++level;
    return level;
}

ImageId blurred_levels(const HostContext& host, ImageId screen, int version) {
    const Size whole = host.graph[screen].size;
    const int top = top_level(whole, version);
    if (top == 0) return screen;

    std::vector<ImageId> levels{screen};
    for (int level = 1; level <= top; ++level) {
        const Size size{whole.width >> level, whole.height >> level};
        const ImageId across =
            blurred(host, levels.back(), size, {version == 3 ? 0.5 : 1, 0}, kWideBlur);
        levels.push_back(
            blurred(host, across, size, {0, 1}, version == 3 ? kNarrowBlur : kWideBlur));
    }

    ImageId column = levels.back();
    for (int level = top - 1; level >= 1; --level) {
        const Size size{whole.width >> level, whole.height >> (level - 1)};
        const graph::Stage stage{
            .shader = "hosts/godot_stack.glsl",
            .inputs = {{"upper", levels[level], Access::Texture},
                       {"lower", column, Access::Texture}},
            .uniforms = {{"lower_row", graph::Type::Int, size.height - (whole.height >> level)}},
            .texelwise = true,
        };
        column =
            host.graph.add({host.label, size, AlphaMode::Data, host.graph[screen].format, stage});
    }
    return column;
}

}  // namespace retrofx::hosts::godot
