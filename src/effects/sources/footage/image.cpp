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

ImageId draw(const Builder& builder, const Framing& framing) {
    const std::filesystem::path path = builder["path"].path();
    const media::ProfileUse use = profile_use_of(builder.settings(), builder.canvas());
    const auto inspect = [&] {
        const ImagePtr image = pixels_of(path, use);
        return Still{image->size(), image->format(),
                     is_opaque(*image) ? AlphaMode::Opaque : AlphaMode::Transparent,
                     ++builder.scene().stills_decoded <= kMaxFilesKept ? image : nullptr};
    };
    const auto still = builder["path"].location.blame(
        [&] { return read_shared(path, inspect, static_cast<int>(use)); });
    const auto open = [still, path, use, framing] {
        const ImagePtr image = still->kept ? still->kept : read_again(path, use, still->size);
        return [cells = ViewCache().get(framing.view(), image)](FrameIndex) { return cells; };
    };
    return builder.graph().add({.label = "image",
                                .size = framing.cells(),
                                .alpha_mode = still->alpha_mode,
                                .format = still->format,
                                .work = graph::Feed{.open = open}});
}

Source open_image(const param::Setting& settings, const Canvas& canvas, Scene& scene) {
    const param::Setting& path = settings["path"];
    const media::MediaInfo info = probe_at(path, path.path());
    if (!info.is_still) path.fail(quote(path.text()) + R"( moves; use the type "video")");
    const auto open = [file = path.path(), size = info.size,
                       use = profile_use_of(settings, canvas)] {
        return [=](double) { return read_again(file, use, size); };
    };
    const Framing framing(settings, info, {.open = open}, canvas, scene);
    Source source = framing.source();
    source.draw = [framing](const Builder& builder, Size) { return draw(builder, framing); };
    return source;
}

}  // namespace

SourceSpec image_source() {
    return {
        {.name = "image",
         .summary = "A still image file.",
         .example = R"({"type": "image", "path": "builtin:harbor.png"})",
         .params =
             param::Table{
                 param::path("path", "PNG, JPEG, WebP, AVIF, JPEG XL, BMP, TGA, TIFF, QOI or GIF.")
                     .required(),
                 color_profile_spec()} +
             Framing::params()},
        open_image,
    };
}

}  // namespace retrofx::effects
