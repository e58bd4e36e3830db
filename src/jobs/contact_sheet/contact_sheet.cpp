#include "jobs/contact_sheet/contact_sheet.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"
#include "text/characters.h"
#include "text/layout.h"

namespace retrofx::jobs {
namespace {

constexpr std::array<std::uint8_t, 4> kBackground{38, 38, 42, 255};
constexpr text::Rgba8 kTextColor{235, 235, 235, 255};
constexpr int kMaxLines = 4;
constexpr int kDetailGapPx = 2;

Image blank_image(Size size) {
    if (!limits::allows(size)) {
        throw InputError(fmt::format(
            "a sheet of {} is too large; make its cells smaller with --size", to_string(size)));
    }
    Image sheet(size);
    const std::span<std::uint8_t> bytes = sheet.bytes();
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = kBackground[i % kBackground.size()];
    return sheet;
}

}  // namespace

ContactSheet::ContactSheet(const std::string& title, const std::vector<std::string>& labels,
                           Size cell, int columns, Detail detail)
    : font_(text::Typeface::spleen(), std::clamp(cell.width / 24, 12, 32)),
      detail_(detail),
      picture_(cell),
      cell_{cell.width + (detail.zoom > 0 ? kDetailGapPx + std::min(cell.width, cell.height) : 0),
            cell.height},
      columns_(columns),
      gap_px_(font_.metrics().line_height_px / 2) {
    const int width = gap_px_ + columns * (cell_.width + gap_px_);
    const Image heading = draw_label(title, std::min(width - 2 * gap_px_, limits::kPictureSide));
    title_px_ = heading.size().height;
    std::vector<Image> captions;
    for (const std::string& label : labels) {
        captions.push_back(draw_label(label, cell.width));
        label_px_ = std::max(label_px_, captions.back().size().height);
    }

    const auto count = static_cast<int>(labels.size());
    image_ = blank_image({width, corner_of(count - 1 + columns).y});
    print(heading, {gap_px_, gap_px_});
    for (int i = 0; i < count; ++i) {
        print(captions[i], {corner_of(i).x, corner_of(i).y + cell.height + gap_px_ / 2});
    }
}

void ContactSheet::put(int index, const Image& picture) {
    const Size size = picture.size();
    expect(size.width <= picture_.width && size.height <= picture_.height,
           "a picture within its cell");
    const Offset corner = corner_of(index);
    copy(picture, {}, 1,
         {{corner.x + (picture_.width - size.width) / 2,
           corner.y + (picture_.height - size.height) / 2},
          size});
    if (detail_.zoom == 0) return;

    const int side = std::min(size.width, size.height);
    const int shown = (side + detail_.zoom - 1) / detail_.zoom;
    const auto first = [&](double share, int length) {
        return std::clamp(static_cast<int>(share * length) - shown / 2, 0, length - shown);
    };
    copy(picture, {first(detail_.centre.x, size.width), first(detail_.centre.y, size.height)},
         detail_.zoom,
         {{corner.x + picture_.width + kDetailGapPx, corner.y + (picture_.height - side) / 2},
          {side, side}});
}

void ContactSheet::copy(const Image& picture, Offset first, int zoom, Rect area) {
    for (int y = 0; y < area.size.height; ++y) {
        for (int x = 0; x < area.size.width; ++x) {
            const text::Rgba8& from =
                picture.row<text::Rgba8>(first.y + y / zoom)[first.x + x / zoom];
            text::Rgba8& to = image_.row<text::Rgba8>(area.corner.y + y)[area.corner.x + x];
            for (int channel = 0; channel < 3; ++channel) {
                to[channel] = static_cast<std::uint8_t>((from[channel] * from[3] + 127) / 255);
            }
        }
    }
}

Offset ContactSheet::corner_of(int index) const {
    return {gap_px_ + index % columns_ * (cell_.width + gap_px_),
            title_px_ + 2 * gap_px_ + index / columns_ * (cell_.height + label_px_ + 2 * gap_px_)};
}

/// Text that is too long is elided in the middle, because labels tend to differ at their ends.
Image ContactSheet::draw_label(const std::string& text, int width_px) {
    const text::LayoutRules rules{.wrap_px = static_cast<double>(width_px)};
    const std::u32string whole = text::characters_of(printable(text));
    std::u32string shown = whole;
    text::Layout layout = lay_out(font_, shown, rules);
    for (std::size_t kept = whole.size() / 2;
         kept > 0 && layout.size.y > kMaxLines * font_.metrics().line_height_px;) {
        kept = kept * 7 / 8;
        shown = whole.substr(0, kept) + U"..." + whole.substr(whole.size() - kept);
        layout = lay_out(font_, shown, rules);
    }

    const Size size{width_px, static_cast<int>(layout.size.y)};
    Image coverage = Image::cleared(size, PixelFormat::Gray8);
    Image label = Image::cleared(size);
    for (const text::Line& line : layout.lines) {
        for (const text::PlacedGlyph& each : line.glyphs) {
            if (!each.glyph->has_color()) stamp(coverage, *each.glyph, each.pen);
            stamp_color(label, *each.glyph, each.pen);
        }
    }
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            text::Rgba8& pixel = label.row<text::Rgba8>(y)[x];
            pixel = text::over(pixel, text::mix(kBackground, kTextColor, coverage.row(y)[x]));
        }
    }
    return label;
}

void ContactSheet::print(const Image& label, Offset corner) {
    for (int y = 0; y < label.size().height; ++y) {
        std::copy_n(label.row<text::Rgba8>(y), label.size().width,
                    image_.row<text::Rgba8>(corner.y + y) + corner.x);
    }
}

}  // namespace retrofx::jobs
