#include <cstring>

#include "effects/color_tables/cube_file.h"
#include "effects/effect.h"
#include "io/shared_read.h"

namespace retrofx::effects {
namespace {

constexpr int kEntriesPerRow = 1024;  // Must match the shader.

struct Lut {
    CubeFile::Table curves;
    CubeFile::Table cube;
    Image entries;
};

Lut read_lut(const std::filesystem::path& path) {
    const CubeFile file = read_cube_file(path);
    const auto rows = static_cast<int>((file.entries.size() + kEntriesPerRow - 1) / kEntriesPerRow);
    Image table = Image::cleared({kEntriesPerRow, rows}, PixelFormat::RgbaFloat);
    std::memcpy(table.bytes().data(), file.entries.data(), std::span(file.entries).size_bytes());
    return {file.curves, file.cube, std::move(table)};
}

Picture build_lut(const Builder& builder, const Picture& input) {
    const param::Setting& path = builder["path"];
    const auto lut = path.location.blame(
        [&] { return read_shared(path.path(), [&] { return read_lut(path.path()); }); });
    const ImageId table =
        builder.graph().add_still("table", ImagePtr(lut, &lut->entries), AlphaMode::Data);

    graph::Stage stage{.shader = "effects/color/lut.glsl",
                       .inputs = {{"table", table, Access::Texture}}};
    const auto describe = [&](const std::string& name, const CubeFile::Table& part) {
        stage.uniforms.push_back({name + "_size", Type::Int, static_cast<double>(part.size)});
        stage.uniforms.push_back({name + "_min", Type::Vec3, part.min});
        stage.uniforms.push_back({name + "_max", Type::Vec3, part.max});
    };
    describe("curves", lut->curves);
    describe("cube", lut->cube);
    return builder.apply(builder.at_most_output(input), Access::Pixel, std::move(stage));
}

}  // namespace

EffectSpec lut_effect() {
    return {
        {.name = "lut",
         .summary = "Grades the picture with a colour look-up table.",
         .details = "The table's input is sRGB-encoded colour. A 3D table uses tetrahedral "
                    "interpolation. Use `mix` to weaken the effect.",
         .example = R"({"type": "lut", "path": "film.cube"})",
         .params = {param::path("path",
                                "A .cube file: 3D up to a size of 129, 1D up to 65536, or both.")
                        .required()}},
        build_lut,
    };
}

}  // namespace retrofx::effects
