#include "effects/effect.h"
#include "scene/chain_library.h"

namespace retrofx::effects {
namespace {

Source open_chain(const param::Setting& settings, const Canvas& canvas, Scene& scene) {
    Source source = canvas.chains->open(settings["name"], scene);
    source.draw = [chains = canvas.chains](const Builder& builder, Size) {
        Clock clock = builder.clock();
        // With a trim, the selected range starts when its clip or layer does.
        if (builder["trim"].has_value()) clock.preset_start = clock.start;
        const Picture picture =
            chains->draw(builder["name"].text(), clock, builder.canvas().is_data, builder.scene());
        return Drawn(picture.image, picture.audio, picture.footage);
    };
    return source;
}

}  // namespace

SourceSpec chain_source() {
    return {
        {.name = "chain",
         .summary = "One of the preset's named `chains`.",
         .details =
             "The chain is drawn once per frame, on the preset's clock, however many layers or "
             "clips show it. With a `trim`, the trimmed range starts when the layer or clip does.",
         .example = R"({"type": "chain", "name": "atlas"})",
         .params = {param::text("name", nullptr, "The chain's key in `chains`.").required()}},
        open_chain,
    };
}

}  // namespace retrofx::effects
