#include "base/error.h"
#include "effects/sources/footage.h"
#include "media/still.h"

namespace retrofx::effects {
namespace {

ImageId draw(const Builder& builder, Size) {
    const param::Setting& path = builder["path"];
    const auto image = std::make_shared<const Image>(
        path.location.blame([&] { return media::read_still(path.path()); }));
    const ImageId still = builder.graph().add_still(
        "image", image, is_opaque(*image) ? Content::Opaque : Content::Transparent);
    return sample_cells(builder.graph(), still, grid_of(builder.settings(), image->size()));
}

Source open(const param::Setting& settings, const Canvas&, Scene& scene) {
    const param::Setting& path = settings["path"];
    const media::MediaFacts facts = probe_at(path, path.path(), scene);
    if (!facts.is_still) path.fail(quote(path.text()) + R"( moves; use the type "video")");
    return {.size = facts.display_size, .grid = grid_of(settings, facts.size), .draw = draw};
}

}  // namespace

SourceSpec image_source() {
    return {
        {.name = "image",
         .summary = "A still picture from a file.",
         .example = R"({"type": "image", "path": "builtin:harbor.png"})",
         .params = {param::path("path", "PNG, JPEG, WebP, BMP or TGA.").required(), grid_spec()}},
        open,
    };
}

}  // namespace retrofx::effects
