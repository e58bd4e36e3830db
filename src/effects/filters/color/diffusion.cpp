#include "effects/filters/color/diffusion.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/core.h>

#include "effects/color_tables/palette_setting.h"

namespace retrofx::effects {
namespace {

constexpr int kDiffusionTile = 4;

/// The pass in which each pixel of a tile is decided. All but the last have a later neighbour.
constexpr std::array<std::array<int, kDiffusionTile>, kDiffusionTile> kDiffusionOrder{
    {{0, 8, 2, 4}, {6, 12, 14, 9}, {3, 15, 13, 1}, {10, 5, 11, 7}}};

int pass_at(Offset at) {
    return kDiffusionOrder[(at.y + kDiffusionTile) % kDiffusionTile]
                          [(at.x + kDiffusionTile) % kDiffusionTile];
}

/// Calls `visit` with each of a pixel's eight neighbours and its weight.
template <typename Visit>
void visit_neighbours(Offset at, Visit visit) {
    for (const int down : {-1, 0, 1}) {
        for (const int right : {-1, 0, 1}) {
            if (down != 0 || right != 0)
                visit(Offset{at.x + right, at.y + down}, down * right == 0 ? 2.0 : 1.0);
        }
    }
}

double weight_of_later_neighbours(Offset at) {
    double sum = 0;
    visit_neighbours(
        at, [&](Offset other, double weight) { sum += pass_at(other) > pass_at(at) ? weight : 0; });
    return sum;
}

/// The stage that decides one pixel of every tile, given the earlier passes.
graph::Stage diffusion_pass(Offset own, const std::vector<ImageId>& earlier) {
    graph::Stage stage{.shader = "effects/color/diffusion.glsl", .texelwise = true};
    stage.prelude = "#define INHERITED (vec3(0.0)";
    visit_neighbours(own, [&](Offset other, double weight) {
        if (pass_at(other) > pass_at(own)) return;
        const std::string name = fmt::format("pass{}", pass_at(other));
        const auto tiles_away = [](int along) {
            return (along + kDiffusionTile) / kDiffusionTile - 1;
        };
        stage.inputs.push_back({name, earlier.at(pass_at(other)), Access::Texture});
        stage.prelude += fmt::format(" + {:.6f} * {}_texel(tile + ivec2({}, {})).xyz",
                                     weight / weight_of_later_neighbours(other), name,
                                     tiles_away(other.x), tiles_away(other.y));
    });
    stage.prelude += ")\n";
    stage.uniforms = {{"place", Type::Vec2, Vec2{1.0 * own.x, 1.0 * own.y}},
                      graph::flag("is_last", weight_of_later_neighbours(own) == 0)};
    return stage;
}

/// Interleaves four images, pixel by pixel along one axis.
ImageId interleaved(const Builder& builder, const std::vector<ImageId>& parts, bool is_across) {
    const Size size = scaled(builder.graph()[parts.front()].size,
                             is_across ? Vec2{kDiffusionTile, 1} : Vec2{1, kDiffusionTile});
    graph::Stage stage{.shader = "effects/color/diffusion_weave.glsl",
                       .uniforms = {graph::flag("is_across", is_across)},
                       .texelwise = true};
    for (const ImageId part : parts)
        stage.inputs.push_back({fmt::format("part{}", stage.inputs.size()), part, Access::Texture});
    return builder.add(size, AlphaMode::Data, std::move(stage), PixelFormat::RgbaFloat);
}

}  // namespace

Picture diffused(const Builder& builder, const Picture& cells, const Palette& palette,
                 ImageId noise) {
    const Size tiles{(cells.grid.width + kDiffusionTile - 1) / kDiffusionTile,
                     (cells.grid.height + kDiffusionTile - 1) / kDiffusionTile};
    std::vector<Offset> places(static_cast<std::size_t>(kDiffusionTile) * kDiffusionTile);
    for (int i = 0; i < std::ssize(places); ++i) {
        const Offset at{i % kDiffusionTile, i / kDiffusionTile};
        places[pass_at(at)] = at;
    }

    std::vector<ImageId> passes;
    for (const Offset own : places) {
        graph::Stage stage = diffusion_pass(own, passes);
        stage.prelude += palette_macro(palette);
        stage.inputs.insert(stage.inputs.end(), {{"cells", cells.image, Access::Texture},
                                                 {"noise", noise, Access::Texture}});
        stage.uniforms.insert(stage.uniforms.end(), {graph::flag("is_ramp", palette.is_ramp),
                                                     {"shades", Type::Float,
                                                      static_cast<double>(palette.colors.size())}});
        passes.push_back(
            builder.add(tiles, AlphaMode::Data, std::move(stage), PixelFormat::RgbaFloat));
    }

    std::vector<ImageId> rows;
    for (const auto& row : kDiffusionOrder) {
        std::vector<ImageId> parts(row.size());
        std::ranges::transform(row, parts.begin(), [&](int pass) { return passes[pass]; });
        rows.push_back(interleaved(builder, parts, true));
    }
    return builder.apply(cells, Access::Pixel,
                         {.shader = "effects/color/diffusion_colors.glsl",
                          .inputs = {{"chosen", interleaved(builder, rows, false)}},
                          .texelwise = true,
                          .stays_in_range = true});
}

}  // namespace retrofx::effects
