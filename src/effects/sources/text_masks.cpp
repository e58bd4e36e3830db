#include "effects/sources/text_masks.h"

#include <algorithm>
#include <map>

#include "text/thicken.h"

namespace retrofx::effects {
namespace {

class MaskReader {
public:
    MaskReader(std::shared_ptr<const Lettering> lettering, PixelBox box, int outline_px)
        : lettering_(std::move(lettering)), box_(box), outline_px_(outline_px) {}

    ImagePtr read(FrameIndex frame) {
        Wording wording = lettering_->wording_at(frame);
        if (!mask_ || wording != wording_) {
            wording_ = std::move(wording);
            mask_ = std::make_shared<const Image>(draw());
        }
        return mask_;
    }

private:
    Image draw() {
        text::Font& font = *lettering_->font;
        const std::vector<Offset> pens = lay_out(font, wording_.text, lettering_->rules).pens;
        Image mask = Image::cleared(box_.size(), PixelFormat::Gray8);
        const auto put = [&](const text::Glyph& glyph, Offset pen) {
            stamp(mask, outline_px_ > 0 ? outlined(glyph) : glyph,
                  {pen.x - box_.low.x, pen.y - box_.low.y});
        };
        for (std::size_t i = 0; i < wording_.revealed; ++i) {
            put(font.glyph(wording_.text[i]), pens[i]);
        }
        if (wording_.has_cursor) put(lettering_->cursor, pens[wording_.revealed]);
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
    int outline_px_;
    std::map<const text::Glyph*, text::Glyph> outlined_;
    Wording wording_;
    ImagePtr mask_;
};

void include(PixelBox& box, const text::Glyph& glyph, Offset pen) {
    const Size size = glyph.coverage.size();
    if (size.area() == 0) return;
    const Offset low{pen.x + glyph.bearing.x, pen.y + glyph.bearing.y};
    const Offset high{low.x + size.width, low.y + size.height};
    if (box.empty()) box = {low, high};
    box = {{std::min(box.low.x, low.x), std::min(box.low.y, low.y)},
           {std::max(box.high.x, high.x), std::max(box.high.y, high.y)}};
}

}  // namespace

PixelBox Lettering::bounds_of(std::u32string_view text) const {
    const std::vector<Offset> pens = lay_out(*font, text, rules).pens;
    PixelBox box;
    for (std::size_t i = 0; i < text.size(); ++i) include(box, font->glyph(text[i]), pens[i]);
    for (const Offset pen : pens) include(box, cursor, pen);
    return box;
}

graph::ImageId add_text_mask(graph::Graph& graph, const std::shared_ptr<const Lettering>& lettering,
                             PixelBox box, int outline_px) {
    const auto open = [=]() -> graph::Feed::Reader {
        const auto reader = std::make_shared<MaskReader>(lettering, box, outline_px);
        return [reader](FrameIndex frame) { return reader->read(frame); };
    };
    return graph.add({.label = outline_px > 0 ? "outline" : "letters",
                      .size = box.size(),
                      .content = graph::Content::Data,
                      .format = PixelFormat::Gray8,
                      .work = graph::Feed{open, lettering->moves}});
}

}  // namespace retrofx::effects
