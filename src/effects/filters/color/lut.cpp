#include <algorithm>
#include <cstring>

#include "effects/color_tables/cube_file.h"
#include "effects/color_tables/lut_image.h"
#include "effects/effect.h"
#include "io/shared_read.h"
#include "media/read/image/still.h"
#include "media/read/image/still_header.h"

namespace retrofx::effects {
namespace {

constexpr int kEntriesPerRow = 1024;  // Must match the shader.

/// In the order of LutLayout.
const std::vector<std::string> kLutLayouts{"hald", "tiles", "tiles-green-up"};

struct Lut {
    CubeFile::Table curves;
    CubeFile::Table cube;
    Image entries;
    std::string layout;  ///< Empty for a .cube file.
};

Lut packed_lut(const CubeFile& file, std::string layout) {
    const auto rows = static_cast<int>((file.entries.size() + kEntriesPerRow - 1) / kEntriesPerRow);
    Image table = Image::cleared({kEntriesPerRow, rows}, PixelFormat::RgbaFloat);
    std::memcpy(table.bytes().data(), file.entries.data(), std::span(file.entries).size_bytes());
    return {file.curves, file.cube, std::move(table), std::move(layout)};
}

/// `layout` indexes kLutLayouts, and is past its end if it is to be detected.
Lut read_lut(const std::filesystem::path& path, std::size_t layout) {
    const bool detects = layout == kLutLayouts.size();
    if (!media::still_kind(InputFile(path))) {
        if (!detects) throw InputError(R"("layout" applies only to an image)");
        return packed_lut(read_cube_file(path), "");
    }
    const Image image = media::read_still(path, media::ProfileUse::Ignore);
    const LutLayout found = detects ? detect_layout(image) : static_cast<LutLayout>(layout);
    if (!fits_layout(image.size(), found))
        throw InputError("an image of " + to_string(image.size()) + " cannot have the layout " +
                         quote(kLutLayouts.at(layout)));
    return packed_lut(read_lut_image(image, found),
                      kLutLayouts.at(static_cast<std::size_t>(found)));
}

Picture build_lut(const Builder& builder, const Picture& input) {
    const param::Setting& path = builder["path"];
    const auto layout =
        std::ranges::find(kLutLayouts, builder["layout"].text()) - kLutLayouts.begin();
    const auto lut = path.location.blame([&] {
        return read_shared(
            path.path(), [&] { return read_lut(path.path(), layout); }, static_cast<int>(layout));
    });
    if (!lut->layout.empty() && builder["layout"].text() == "auto")
        builder.state(builder["layout"], "layout", lut->layout,
                      "Read the LUT in the layout " + lut->layout);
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
                                "A .cube file: 3D up to a size of 129, 1D up to 65536, or both. Or "
                                "an image of a 3D table.")
                        .required(),
                    param::choice(
                        "layout", {"auto", "hald", "tiles", "tiles-green-up"},
                        "How an image holds the table. `tiles` is a strip or a grid of squares, as "
                        "Unreal, Godot and OBS use. In Unity's strips, green rises upwards.")}},
        build_lut,
    };
}

}  // namespace retrofx::effects
