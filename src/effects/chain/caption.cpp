#include "effects/chain/caption.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "base/limits.h"
#include "effects/catalog.h"
#include "effects/chain/effect_list.h"
#include "io/utf8.h"
#include "param/reader.h"
#include "text/characters.h"
#include "text/layout.h"

namespace retrofx::effects {
namespace {

constexpr std::size_t kMaxCaptionCharacters = 500;

/// The line height, as a share of the picture's height. On a portrait picture the share of the
/// width applies, which leaves room for about twenty letters in a line.
constexpr double kCaptionShareOfHeight = 0.08;
constexpr double kCaptionShareOfWidth = 0.09;
constexpr double kCaptionMarginShare = 0.05;
/// The letters shrink until the text covers no more than this share of the height.
constexpr double kMaxCaptionBlockShare = 0.3;

struct CaptionStyle {
    Size canvas;
    int size = 0;

    /// Spleen's larger sizes have thin strokes, so its bold 16 is enlarged in their place.
    const char* font() const { return size % 16 == 0 ? "Spleen 8x16" : "Spleen"; }
    /// Wide enough to join the letters' outlines, so that no dither shows between them.
    int outline() const { return std::clamp(size / 8, 1, 64); }
    int margin() const {
        const double side = std::min(canvas.width, canvas.height);
        return std::max(static_cast<int>(side * kCaptionMarginShare), outline());
    }
    Vec2 space() const { return to_vec2(canvas) - Vec2{2, 2} * margin(); }

    Vec2 measure(std::u32string_view characters) const {
        text::Font face(text::Typeface::from_family(font()), size);
        return lay_out(face, characters, {.wrap_px = std::max(space().x, 1.0)}).size;
    }
};

/// The line heights at which the bitmap font is crisp, from the nearest to `wanted` downwards.
std::vector<int> caption_sizes(double wanted) {
    constexpr int kLargest = 512;
    std::vector<int> sizes{8};
    for (int next = 12; next <= kLargest && wanted > std::sqrt(sizes.front() * next);) {
        sizes.insert(sizes.begin(), next);
        next += next < 16 ? 4 : next < 32 ? 8 : 16;
    }
    return sizes;
}

CaptionStyle fit_caption(std::u32string_view characters, Size output) {
    const std::vector<int> sizes = caption_sizes(
        std::min(output.height * kCaptionShareOfHeight, output.width * kCaptionShareOfWidth));
    for (const int size : sizes) {
        const CaptionStyle style{output, size};
        const Vec2 block = style.measure(characters);
        if (block.x <= style.space().x && block.y <= output.height * kMaxCaptionBlockShare) {
            return style;
        }
    }
    // Text that overflows even in the smallest letters is drawn on a larger canvas, and scaled
    // down.
    for (CaptionStyle style{output, sizes.back()};;) {
        const Vec2 block = style.measure(characters);
        const Size next = scaled(style.canvas, {2, 2});
        const bool fits = block.x <= style.space().x && block.y <= style.space().y;
        if (fits || !limits::allows(next)) return style;
        style.canvas = next;
    }
}

/// Reads a layer of text in the way that the preset loader would.
class CaptionReader : public param::Reader {
public:
    explicit CaptionReader(const param::Setting& caption) : caption_(caption) {}

    param::Setting read_layer(const CaptionStyle& style) {
        const json::Value source =
            json::Object{{"type", "text"},
                         {"text", ""},
                         {"font", style.font()},
                         {"size", style.size},
                         {"margin", style.margin()},
                         {"vertical_align", "bottom"},
                         {"outline", json::Object{{"width", style.outline()}}}};
        const json::Value layer =
            json::Object{{"source", json::located(source, caption_.location)}};
        param::Scope no_vars;
        return read_typed(find_in(effect_catalog(), "layer")->entry.params + common_effect_params(),
                          "layer", json::located(layer, caption_.location), no_vars);
    }

private:
    param::Setting read_chain_part(const param::Spec& /*spec*/, const json::Value& value,
                                   param::Scope& scope) override {
        param::Setting source =
            read_typed(find_in(source_catalog(), "text")->entry.params + common_source_params(),
                       "text", value, scope);
        // The caption's vars are already expanded, so its text is not read a second time.
        param::Setting& text = source["text"];
        text.data = caption_.text();
        text.location = caption_.location;
        return source;
    }

    const param::Setting& caption_;
};

}  // namespace

param::Spec caption_spec() {
    return param::text(
        "caption", "",
        "A [caption](text.md#captions) near the bottom, drawn over all the effects.");
}

Picture with_caption(const param::Setting& caption, const Picture& picture, Scene& scene,
                     const Clock& clock) {
    if (!is_utf8(caption.text())) {
        caption.fail(
            "this text is not UTF-8; save the script as UTF-8, or switch the terminal to it");
    }
    const std::u32string characters = text::characters_of(caption.text());
    if (characters.empty()) return picture;
    if (characters.size() > kMaxCaptionCharacters) {
        caption.fail(
            fmt::format(R"(a caption holds at most {} characters; use a "text" layer for more)",
                        kMaxCaptionCharacters));
    }
    const CaptionStyle style =
        caption.location.blame([&] { return fit_caption(characters, picture.output); });
    const param::Setting layer = CaptionReader(caption).read_layer(style);

    Picture below =
        picture.with(resample(scene.graph, picture.image, picture.output, picture.filter));
    below.grid = style.canvas;
    const Context context{.scene = scene,
                          .clock = clock,
                          .canvas = {.size = style.canvas, .is_set = true, .fps = clock.fps}};
    return picture.with(apply_effects({&layer, 1}, below, context, clock.seed).image);
}

}  // namespace retrofx::effects
