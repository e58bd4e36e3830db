#include <algorithm>
#include <array>
#include <memory>

#include "effects/effect.h"

namespace retrofx::effects {
namespace {

/// The example quantisation tables of ITU-T T.81, annex K: luminance, and then chrominance.
constexpr std::array<std::array<std::uint8_t, 8>, 16> kJpegSteps{
    {{16, 11, 10, 16, 24, 40, 51, 61},
     {12, 12, 14, 19, 26, 58, 60, 55},
     {14, 13, 16, 24, 40, 57, 69, 56},
     {14, 17, 22, 29, 51, 87, 80, 62},
     {18, 22, 37, 56, 68, 109, 103, 77},
     {24, 35, 55, 64, 81, 104, 113, 92},
     {49, 64, 78, 87, 103, 121, 120, 101},
     {72, 92, 95, 98, 112, 100, 103, 99},
     {17, 18, 24, 47, 99, 99, 99, 99},
     {18, 21, 26, 66, 99, 99, 99, 99},
     {24, 26, 56, 99, 99, 99, 99, 99},
     {47, 66, 99, 99, 99, 99, 99, 99},
     {99, 99, 99, 99, 99, 99, 99, 99},
     {99, 99, 99, 99, 99, 99, 99, 99},
     {99, 99, 99, 99, 99, 99, 99, 99},
     {99, 99, 99, 99, 99, 99, 99, 99}}};

ImageId add_jpeg_steps(graph::Graph& graph) {
    auto table = std::make_shared<Image>(Size{2, kJpegSteps.size()});
    for (int y = 0; y < std::ssize(kJpegSteps); ++y)
        std::ranges::copy(kJpegSteps[y], table->row(y));
    return graph.add_still("jpeg steps", table, AlphaMode::Data);
}

/// The passes work on one image with four samples in each pixel. It holds the Y plane, and under
/// that Cb and Cr side by side, at half the width and height.
Picture build_jpeg(const Builder& builder, const Picture& input) {
    constexpr int kMacroblock = 16;
    const Picture cells = builder.at_grid(input);
    const auto padded = [](int side) {
        return (side + kMacroblock - 1) / kMacroblock * kMacroblock;
    };
    const Size size{padded(cells.grid.width) / 4, padded(cells.grid.height) * 3 / 2};
    const double luma_rows = padded(cells.grid.height);
    const auto add = [&](graph::Stage stage) {
        stage.uniforms.push_back({"luma_rows", Type::Int, luma_rows});
        stage.texelwise = true;
        return builder.add(size, AlphaMode::Data, std::move(stage), PixelFormat::RgbaFloat);
    };
    const auto down_columns = [&](ImageId planes, bool is_inverse) {
        return add({.shader = "effects/digital/jpeg_columns.glsl",
                    .inputs = {{"input", planes, Access::Texture}},
                    .uniforms = {graph::flag("is_inverse", is_inverse)}});
    };

    const ImageId planes =
        add({.shader = "effects/digital/jpeg_planes.glsl",
             .inputs = {{"input", cells.image, Access::Texture}},
             .uniforms = {graph::flag("has_alpha",
                                      builder.alpha_mode_of(cells) == AlphaMode::Transparent)}});
    const ImageId quantised =
        add({.shader = "effects/digital/jpeg_rows.glsl",
             .inputs = {{"input", down_columns(planes, false), Access::Texture},
                        {"steps", add_jpeg_steps(builder.graph()), Access::Texture}}});
    return builder.apply(cells, Access::Pixel,
                         {.shader = "effects/digital/jpeg.glsl",
                          .inputs = {{"planes", down_columns(quantised, true), Access::Texture}},
                          .uniforms = {{"luma_rows", Type::Int, luma_rows}},
                          .texelwise = true});
}

}  // namespace

EffectSpec jpeg_effect() {
    return {
        {.name = "jpeg",
         .summary = "Compresses the picture as JPEG does, which leaves blocks and ringing.",
         .details = "It quantises the DCT of each 8x8 block of grid pixels, with colour at half "
                    "the resolution. "
                    "Put `pixelate` first for larger blocks. Alpha is unchanged.",
         .example = R"({"type": "jpeg", "quality": 6})",
         .params = {param::number("quality", {12, 1, 100}, "The quality, on libjpeg's scale.")}},
        build_jpeg,
    };
}

}  // namespace retrofx::effects
