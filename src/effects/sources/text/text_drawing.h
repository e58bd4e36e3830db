#pragma once

#include <string>
#include <vector>

#include "effects/effect.h"
#include "effects/sources/text/text_masks.h"

namespace retrofx::effects {

/// What a source of text shows. Its look and layout come from the keys of text_style_params().
struct TextContent {
    std::function<Wording(FrameIndex)> wording_at;
    bool is_animated = false;
    /// Every text that is shown, for choosing a size and checking glyphs. A clock gives its first.
    std::vector<std::u32string> texts;
    json::Location location;
    const param::Setting* timecode = nullptr;  ///< Set if the text ends in a running clock.
    std::string cursor = "none";
    double default_size = 0;  ///< Before it is reduced until the texts fit.
    /// If set, it replaces "vertical_align" and the margin above or below.
    struct Baseline {
        double align = 1;
        double y = 0;
    };
    std::optional<Baseline> baseline;
};

param::Table text_style_params();

ImageId draw_text(const Builder& builder, const TextContent& content, Size grid, Size output);

}  // namespace retrofx::effects
