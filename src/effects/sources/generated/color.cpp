#include "effects/effect.h"

namespace retrofx::effects {
namespace {

Source open_color(const param::Setting&, const Canvas& canvas, Scene&) {
    return Source::on_canvas(canvas, [=](const Builder& builder, Size output) {
        return builder.add(smaller(canvas.size, output),
                           alpha_mode_of_color(builder.signal("color")),
                           {.shader = "sources/color.glsl"});
    });
}

}  // namespace

SourceSpec color_source() {
    return {
        {.name = "color",
         .summary = "One flat colour.",
         .example = R"({"type": "color", "color": "midnightblue"})",
         .params = {param::color("color", "black", "The fill colour, which may be transparent.")}},
        open_color,
    };
}

}  // namespace retrofx::effects
