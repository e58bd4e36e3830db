#include "base/error.h"
#include "effects/sources/footage/footage.h"
#include "io/shared_read.h"
#include "media/read/image/still.h"

namespace retrofx::effects {
namespace {

/// Images beyond this count are decoded again when shown, to limit a slide show's memory use.
constexpr int kMaxFilesKept = 8;

struct Still {
    Size size;
    PixelFormat format;
    AlphaMode alpha_mode;
    ImagePtr kept;
};

ImagePtr pixels_of(const std::filesystem::path& path, media::ProfileUse use) {
    return read_shared(
        path, [&] { return media::read_still(path, use); }, static_cast<int>(use));
}

ImagePtr read_again(const std::filesystem::path& path, media::ProfileUse use, Size size) {
    ImagePtr image = pixels_of(path, use);
    if (image->size() != size)
        throw InputError(quote(path.string()) + " changed during the render");
    return image;
}

ImageId draw(const Builder& builder, Size) {
    const std::filesystem::path path = builder["path"].path();
    const media::ProfileUse use = profile_use_of(builder);
    const auto inspect = [&] {
        const ImagePtr image = pixels_of(path, use);
        return Still{image->size(), image->format(),
                     is_opaque(*image) ? AlphaMode::Opaque : AlphaMode::Transparent,
                     ++builder.scene().stills_decoded <= kMaxFilesKept ? image : nullptr};
    };
    const auto still = builder["path"].location.blame(
        [&] { return read_shared(path, inspect, static_cast<int>(use)); });
    const auto open = [still, path, use] {
        const ImagePtr image = still->kept ? still->kept : read_again(path, use, still->size);
        return [image](FrameIndex) { return ImagePtr(image); };
    };
    const ImageId pixels = builder.graph().add({.label = "image",
                                                .size = still->size,
                                                .alpha_mode = still->alpha_mode,
                                                .format = still->format,
                                                .work = graph::Feed{.open = open}});
    return sample_cells(builder.graph(), pixels, grid_of(builder.settings(), still->size));
}

Source open_image(const param::Setting& settings, const Canvas&, Scene&) {
    const param::Setting& path = settings["path"];
    const media::MediaInfo info = probe_at(path, path.path());
    if (!info.is_still) path.fail(quote(path.text()) + R"( moves; use the type "video")");
    return {.size = info.display_size, .grid = grid_of(settings, info.size), .draw = draw};
}

}  // namespace

SourceSpec image_source() {
    return {
        {.name = "image",
         .summary = "A still image file.",
         .example = R"({"type": "image", "path": "builtin:harbor.png"})",
         .params = {param::path("path",
                                "PNG, JPEG, WebP, AVIF, JPEG XL, BMP, TGA, TIFF, QOI or GIF.")
                        .required(),
                    grid_spec(), color_profile_spec()}},
        open_image,
    };
}

}  // namespace retrofx::effects
