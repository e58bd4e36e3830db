#include "effects/chain/named_chains.h"

namespace retrofx::effects {
namespace {

Source open(const param::Setting& settings, const Canvas& canvas, Scene& scene) {
    Source source = canvas.chains->open(settings["name"], scene).as_source();
    source.draw = [chains = canvas.chains](const Builder& builder, Size) {
        Clock clock = builder.clock();
        // A trim picks a part of the chain, which then starts with its clip or layer.
        if (builder["trim"].has_value()) clock.preset_start = clock.start;
        const Picture picture =
            chains->draw(builder["name"].text(), clock, builder.canvas().is_data, builder.scene());
        return Drawn(picture.image, picture.audio);
    };
    return source;
}

}  // namespace

SourceSpec chain_source() {
    return {
        {.name = "chain",
         .summary = "One of the preset's named `chains`.",
         .details = "It is drawn once a frame on the preset's time, however many layers or clips "
                    "show it. With a `trim`, that part of it starts with the layer or clip.",
         .example = R"({"type": "chain", "name": "atlas"})",
         .params = {param::text("name", nullptr, "Its key in `chains`.").required()}},
        open,
    };
}

}  // namespace retrofx::effects
