#include <cmath>

#include "effects/effect.h"

namespace retrofx::effects {
namespace {

Source open_test_card(const param::Setting&, const Canvas& canvas, Scene&) {
    const auto draw = [=](const Builder& builder, Size) {
        const Signal turn = derive([](double turns) { return turns - std::floor(turns); },
                                   builder.clock().cycles(builder.signal("speed")));
        return builder.add(canvas.size, AlphaMode::Opaque,
                           {.shader = "sources/test_card.glsl",
                            .uniforms = {{"turn", Type::Float, turn}},
                            .texelwise = true});
    };
    return Source::on_canvas(canvas, draw);
}

}  // namespace

SourceSpec test_card_source() {
    return {
        {.name = "test_card",
         .summary = "Colour bars, grey steps, fine lines and a circling dot, to judge effects by.",
         .example = R"({"type": "test_card"})",
         .params = {param::number("speed", {0.25, -100, 100},
                                  "The dot's revolutions per second; 0 stops it.")}},
        open_test_card,
    };
}

}  // namespace retrofx::effects
