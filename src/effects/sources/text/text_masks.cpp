#include "effects/sources/text/text_masks.h"

#include <algorithm>
#include <map>

#include "text/thicken.h"

namespace retrofx::effects {
namespace {

PixelFormat format_of(TextMask kind) {
    return kind == TextMask::Emoji ? PixelFormat::Rgba8 : PixelFormat::Gray8;
}

class MaskReader {
public:
    MaskReader(std::shared_ptr<const Lettering> lettering, PixelBox box, TextMask kind,
               int outline_px)
        : lettering_(std::move(lettering)), box_(box), kind_(kind), outline_px_(outline_px) {}

    ImagePtr read(FrameIndex frame) {
        Wording wording = lettering_->wording_at(frame);
        if (!mask_ || wording.text != wording_.text) {
            layout_ = lay_out(*lettering_->font, wording.text, lettering_->rules);
        }
        if (!mask_ || wording != wording_) {
            wording_ = std::move(wording);
            mask_ = std::make_shared<const Image>(draw());
        }
        return mask_;
    }

private:
    Image draw() {
        Image mask = Image::cleared(box_.size(), format_of(kind_));
        const auto put = [&](const text::Glyph& glyph, Offset pen) {
            pen = {pen.x - box_.low.x, pen.y - box_.low.y};
            if (kind_ == TextMask::Emoji) {
                stamp_color(mask, glyph, pen);
            } else if (kind_ == TextMask::Silhouette || !glyph.has_color()) {
                stamp(mask, outline_px_ > 0 ? outlined(glyph) : glyph, pen);
            }
        };
        for (const text::Line& line : layout_.lines) {
            for (const text::PlacedGlyph& each : line.glyphs) {
                if (each.character < wording_.revealed) put(*each.glyph, each.pen);
            }
        }
        if (wording_.has_cursor) put(lettering_->cursor, layout_.carets[wording_.revealed]);
        return mask;
    }

    const text::Glyph& outlined(const text::Glyph& glyph) {
        if (!outlined_.contains(&glyph)) {
            const bool is_blocky = lettering_->font->is_bitmap();
            outlined_[&glyph] = thickened(glyph, outline_px_,
                                          is_blocky ? text::Corners::Square : text::Corners::Round);
        }
        return outlined_[&glyph];
    }

    std::shared_ptr<const Lettering> lettering_;
    PixelBox box_;
    TextMask kind_;
    int outline_px_;
    std::map<const text::Glyph*, text::Glyph> outlined_;
    Wording wording_;
    text::Layout layout_;
    ImagePtr mask_;
};

void include(PixelBox& box, const text::Glyph& glyph, Offset pen) {
    const Size size = glyph.coverage.size();
    if (size.area() == 0) return;
    const Offset low{pen.x + glyph.bearing.x, pen.y + glyph.bearing.y};
    box = hull(box, {low, {low.x + size.width, low.y + size.height}});
}

}  // namespace

PixelBox hull(PixelBox a, PixelBox b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
            {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
}

PixelBox Lettering::bounds_of(const text::Layout& layout) const {
    PixelBox box;
    for (const text::Line& line : layout.lines) {
        for (const text::PlacedGlyph& each : line.glyphs) include(box, *each.glyph, each.pen);
    }
    for (const Offset caret : layout.carets) include(box, cursor, caret);
    return box;
}

graph::ImageId add_text_mask(graph::Graph& graph, const std::shared_ptr<const Lettering>& lettering,
                             PixelBox box, TextMask kind, int outline_px) {
    const auto open = [=]() -> graph::Feed::Reader {
        const auto reader = std::make_shared<MaskReader>(lettering, box, kind, outline_px);
        return [reader](FrameIndex frame) { return reader->read(frame); };
    };
    return graph.add({.label = kind == TextMask::Letters ? "letters"
                               : kind == TextMask::Emoji ? "emoji"
                                                         : "outline",
                      .size = box.size(),
                      .alpha_mode = graph::AlphaMode::Data,
                      .format = format_of(kind),
                      .work = graph::Feed{open, lettering->is_animated}});
}

}  // namespace retrofx::effects
