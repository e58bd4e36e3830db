#include <algorithm>

#include "effects/sources/text/text_drawing.h"
#include "effects/sources/text/text_wording.h"

namespace retrofx::effects {
namespace {

constexpr double kTitlesInHeight = 7.5;

TextContent title_of(const Builder& builder, Size grid) {
    const bool has_clock = builder["timecode"].is_given;
    const auto wording_at = read_wording(builder);
    const int height =
        builder.canvas().is_reshaped ? std::min(grid.height, grid.width) : grid.height;
    return {.wording_at = wording_at,
            .is_animated = has_clock || builder["typewriter"].is_given,
            .texts = {wording_at(builder.clock().frames.begin).text},
            .location = builder["text"].location,
            .timecode = has_clock ? &builder["timecode"] : nullptr,
            .cursor = builder["typewriter"]["cursor"].text(),
            .default_size = height / kTitlesInHeight};
}

Source open_text(const param::Setting& settings, const Canvas& canvas, Scene&) {
    if (settings["timecode"].is_given && settings["width"].is_given) {
        settings["width"].fail(R"(text with a "timecode" does not wrap)");
    }
    if (!settings["text"].is_given && !settings["timecode"].is_given) {
        settings.fail(R"(text needs a "text" or a "timecode")");
    }
    return Source::on_canvas(canvas, [grid = canvas.size](const Builder& builder, Size output) {
        return draw_text(builder, title_of(builder, grid), grid, output);
    });
}

}  // namespace

SourceSpec text_source() {
    return {
        {.name = "text",
         .summary = "A title, a caption or a running timecode.",
         .details = "Lengths are in grid pixels. [text.md](text.md) has recipes.",
         .example =
             R"({"type": "text", "text": "GAME OVER", "color": "gold", "shadow": {"color": "crimson"}})",
         .params = wording_params() + text_style_params()},
        open_text,
    };
}

}  // namespace retrofx::effects
