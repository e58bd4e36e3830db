#include "effects/named_chains.h"

namespace retrofx::effects {
namespace {

Source open(const param::Setting& settings, const Canvas& canvas, Scene& scene) {
    Source source = canvas.chains->open(settings["name"], scene).as_source();
    source.draw = [chains = canvas.chains](const Builder& builder, Size) {
        return chains->draw(builder["name"].text(), builder.scene()).image;
    };
    return source;
}

}  // namespace

SourceSpec chain_source() {
    return {
        {.name = "chain",
         .summary = "One of the preset's named `chains`.",
         .details = "It is drawn once a frame on the preset's time, however many layers or clips "
                    "show it.",
         .example = R"({"type": "chain", "name": "atlas"})",
         .params = {param::text("name", nullptr, "Its key in `chains`.").required()}},
        open,
    };
}

}  // namespace retrofx::effects
