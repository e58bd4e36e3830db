#include "text/face.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <new>
#include <span>

#include <fmt/core.h>
#include <freetype/ftbitmap.h>
#include <freetype/ftcolor.h>
#include <freetype/ftoutln.h>
#include <hb-ft.h>

#include "base/budget.h"
#include "base/error.h"
#include "text/bitmap_styles.h"

namespace retrofx::text {
namespace {

constexpr double kUnitsPerPx = 64;
constexpr double kMaxGlyphSidePx = 4 * kMaxFontHeightPx;

int rounded(double px) {
    return static_cast<int>(std::lround(px));
}

double to_px(FT_Pos units) {
    return static_cast<double>(units) / kUnitsPerPx;
}

Size size_of(const FT_Bitmap& bitmap) {
    return {static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)};
}

Image coverage_of(FT_GlyphSlot slot) {
    Image coverage(size_of(slot->bitmap), PixelFormat::Gray8);
    if (coverage.size().area() == 0) return coverage;
    FT_Bitmap bytes{};
    const auto free_bytes = [&](FT_Bitmap* bitmap) { FT_Bitmap_Done(slot->library, bitmap); };
    const std::unique_ptr<FT_Bitmap, decltype(free_bytes)> owner(&bytes, free_bytes);
    if (FT_Bitmap_Convert(slot->library, &slot->bitmap, &bytes, 1) != 0) throw std::bad_alloc();
    const int step = 255 / (bytes.num_grays - 1);
    for (int y = 0; y < coverage.size().height; ++y) {
        const unsigned char* from = bytes.buffer + std::ptrdiff_t{y} * bytes.pitch;
        for (int x = 0; x < coverage.size().width; ++x) {
            coverage.row(y)[x] = static_cast<std::uint8_t>(from[x] * step);
        }
    }
    return coverage;
}

/// FreeType's colour is premultiplied BGRA.
Image color_of(const FT_Bitmap& bitmap) {
    Image color(size_of(bitmap));
    for (int y = 0; y < color.size().height; ++y) {
        const unsigned char* from = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
        for (int x = 0; x < color.size().width; ++x, from += 4) {
            const auto straight = [&](int i) {
                return static_cast<std::uint8_t>(
                    std::min(from[i] * 255 / std::max(+from[3], 1), 255));
            };
            color.row<Rgba8>(y)[x] = {straight(2), straight(1), straight(0), from[3]};
        }
    }
    return color;
}

Glyph scaled(Glyph glyph, double scale) {
    if (scale == 1) return glyph;
    const Size from = glyph.coverage.size();
    const auto side = [&](int px) { return static_cast<int>(std::ceil(px * scale - 0.25)); };
    const Size size{side(from.width), side(from.height)};
    const Offset bearing{rounded(glyph.bearing.x * scale), rounded(glyph.bearing.y * scale)};
    const double advance_px = glyph.advance_px * scale;
    if (glyph.has_color()) return color_glyph(resized(glyph.color, size), bearing, advance_px);
    return {resized(glyph.coverage, size), bearing, advance_px};
}

void apply_style(FT_Outline& outline, FontStyle style, FT_Pos em) {
    if (style.is_bold) {
        FT_Outline_EmboldenXY(&outline, em / 18, em / 40);
        FT_Outline_Translate(&outline, -em / 36, 0);
    }
    if (style.is_italic) {
        constexpr FT_Matrix kShear{0x10000, 0x10000 / 5, 0, 0x10000};
        FT_Outline_Transform(&outline, &kShear);
        FT_Outline_Translate(&outline, -em / 16, 0);
    }
}

}  // namespace

void Face::Close::operator()(FT_Library library) const {
    FT_Done_FreeType(library);
}

void Face::Close::operator()(FT_Face face) const {
    FT_Done_Face(face);
}

void Face::Close::operator()(hb_font_t* font) const {
    hb_font_destroy(font);
}

Face::Face(Typeface typeface, const Request& request) : typeface_(std::move(typeface)) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw WorkError("cannot start FreeType");
    library_.reset(library);
    open(0);

    // Emoji are illegible with fewer pixel rows than this.
    constexpr int kMinEmojiRows = 12;
    metrics_.dot_px = std::max(request.dot_px, 1);
    if (has_color() && request.height_px / metrics_.dot_px < kMinEmojiRows) metrics_.dot_px = 1;
    const double height_px = request.height_px / metrics_.dot_px;
    if (has_color() && face_->num_fixed_sizes > 0) {
        size_color_bitmaps(height_px);
    } else if (FT_IS_SCALABLE(face_)) {
        size_outlines(height_px);
    } else {
        size_bitmaps(height_px);
    }
    // COLR layers may use the text colour. A glyph does not know it, so white is used.
    if (has_color()) FT_Palette_Set_Foreground_Color(face_.get(), {255, 255, 255, 255});
    paint_graphs_ = std::make_unique<PaintGraphs>(face_.get());
    is_crisp_ = is_bitmap() || (request.dot_px > 0 && !has_color());
    synthetic_ = {request.style.is_bold && (face_->style_flags & FT_STYLE_FLAG_BOLD) == 0,
                  request.style.is_italic && (face_->style_flags & FT_STYLE_FLAG_ITALIC) == 0};
    metrics_.line_height_px *= metrics_.dot_px;
    metrics_.ascent_px *= metrics_.dot_px;
    metrics_.cell_width_px = std::max(rounded(glyph(index_of('0')).advance_px), 1);

    shaper_.reset(hb_ft_font_create_referenced(face_.get()));
    if (kind_ != Kind::Outline) {
        // HarfBuzz takes its scale from the outlines, which bitmap fonts lack.
        const int em = face_->size->metrics.y_ppem * static_cast<int>(kUnitsPerPx);
        hb_font_set_scale(shaper_.get(), em, em);
        hb_ft_font_set_load_flags(shaper_.get(), FT_LOAD_COLOR);
    }
}

void Face::check(bool holds, std::string_view why) const {
    if (holds) return;
    throw InputError(fmt::format("cannot use the font {}: {}", quote(typeface_.name), why));
}

void Face::open(std::size_t file) {
    const std::string& bytes = *typeface_.files.at(file);
    FT_Face face = nullptr;
    const FT_Error error =
        FT_New_Memory_Face(library_.get(), reinterpret_cast<const FT_Byte*>(bytes.data()),
                           std::ssize(bytes), typeface_.index, &face);
    face_.reset(face);
    check(error == 0, "it is damaged, or is not a TTF, OTF, WOFF, BDF or PCF font");
    check(FT_IS_SCALABLE(face) || face->num_fixed_sizes > 0, "it has no glyphs");
    // Old bitmap fonts have only a non-Unicode charmap, which agrees with ASCII.
    if (face->charmap == nullptr && face->num_charmaps > 0) FT_Set_Charmap(face, face->charmaps[0]);
}

void Face::size_outlines(double height_px) {
    FT_Size_RequestRec request{.type = FT_SIZE_REQUEST_TYPE_REAL_DIM,
                               .height = std::lround(height_px * kUnitsPerPx)};
    check(FT_Request_Size(face_.get(), &request) == 0, "it cannot be scaled");
    metrics_.line_height_px = rounded(height_px);
    metrics_.ascent_px = rounded(to_px(FT_MulFix(face_->ascender, face_->size->metrics.y_scale)));
}

/// Colour bitmaps are resampled from their largest size.
void Face::size_color_bitmaps(double height_px) {
    kind_ = Kind::ColorBitmap;
    const std::span strikes(face_->available_sizes, face_->num_fixed_sizes);
    const auto largest = std::ranges::max_element(strikes, {}, &FT_Bitmap_Size::y_ppem);
    check(FT_Select_Size(face_.get(), static_cast<int>(largest - strikes.begin())) == 0,
          "it is damaged");
    const FT_Size_Metrics& strike = face_->size->metrics;
    strike_scale_ = height_px / std::max(to_px(strike.height), 1.0);
    metrics_.line_height_px = rounded(height_px);
    metrics_.ascent_px = rounded(to_px(strike.ascender) * strike_scale_);
}

/// Selects the file and strike that come closest to `height_px`, from below, at an integer scale.
void Face::size_bitmaps(double height_px) {
    kind_ = Kind::Bitmap;
    std::pair<int, int> best_score{-1, 0};
    std::size_t best_file = 0;
    int best_strike = 0;
    for (std::size_t file = 0; file < typeface_.files.size(); ++file) {
        if (file > 0) open(file);
        for (int strike = 0; strike < face_->num_fixed_sizes; ++strike) {
            const int rows = std::max<int>(face_->available_sizes[strike].height, 1);
            const int filled = static_cast<int>(height_px) / rows * rows;
            const std::pair score{filled, filled > 0 ? rows : -rows};
            if (score <= best_score) continue;
            best_score = score;
            best_file = file;
            best_strike = strike;
        }
    }
    if (best_file + 1 < typeface_.files.size()) open(best_file);
    check(FT_Select_Size(face_.get(), best_strike) == 0, "it is damaged");
    const FT_Size_Metrics& strike = face_->size->metrics;
    metrics_.line_height_px = std::max(rounded(to_px(strike.height)), 1);
    metrics_.ascent_px = rounded(to_px(strike.ascender));
    metrics_.dot_px *= std::max(static_cast<int>(height_px) / metrics_.line_height_px, 1);
}

bool Face::is_monospace() const {
    return FT_IS_FIXED_WIDTH(face_);
}

bool Face::has_color() const {
    return FT_HAS_COLOR(face_);
}

unsigned Face::index_of(char32_t code_point) const {
    const unsigned index = FT_Get_Char_Index(face_.get(), code_point);
    // Text from a web page has no-break spaces, which small fonts lack.
    return index == 0 && code_point == 0xa0 ? index_of(' ') : index;
}

const Glyph& Face::glyph(unsigned index) {
    const auto cached = glyphs_.find(index);
    if (cached != glyphs_.end()) return cached->second;
    Glyph glyph = scaled(render(index), metrics_.dot_px);
    Budget::spend(Cost::HeldBytes, glyph.coverage.bytes().size() + glyph.color.bytes().size());
    return glyphs_.emplace(index, std::move(glyph)).first->second;
}

Glyph Face::render(unsigned index) const {
    const std::string damaged = fmt::format("its glyph number {} is damaged", index);
    const auto flags = static_cast<FT_Int32>(
        (is_crisp_ ? FT_LOAD_TARGET_MONO : FT_LOAD_TARGET_LIGHT) |
        (kind_ == Kind::Outline ? FT_LOAD_NO_BITMAP : 0) | (has_color() ? FT_LOAD_COLOR : 0));
    const FT_Error error = FT_Load_Glyph(face_.get(), index, flags);
    // Emoji fonts have no bitmap for their blank glyphs.
    if (error != 0 && kind_ == Kind::ColorBitmap) return {};
    check(error == 0, damaged);
    FT_GlyphSlot slot = face_->glyph;
    if (slot->format == FT_GLYPH_FORMAT_SVG) {
        // FreeType cannot draw SVG, but such a font usually has outlines or COLR as well.
        check(FT_Load_Glyph(face_.get(), index, FT_LOAD_TARGET_LIGHT) == 0, damaged);
        check(slot->outline.n_points > 0 || paint_graphs_->has(index),
              "it has only SVG glyphs; use its COLR or CBDT version");
    }
    const double advance_px = kind_ == Kind::Outline && !is_crisp_
                                  ? static_cast<double>(slot->linearHoriAdvance) / 65536
                                  : rounded(to_px(slot->advance.x));
    const auto check_size = [&] {
        const double side = std::max(slot->bitmap.width, slot->bitmap.rows);
        check(side * strike_scale_ * metrics_.dot_px <= kMaxGlyphSidePx, damaged);
    };
    check_size();
    if (paint_graphs_->has(index)) {
        std::optional<Glyph> painted = paint_graphs_->paint(index, advance_px);
        check(painted.has_value(), damaged);
        return std::move(*painted);
    }
    if (slot->format == FT_GLYPH_FORMAT_OUTLINE && !is_crisp_) {
        apply_style(slot->outline, synthetic_,
                    FT_MulFix(face_->units_per_EM, face_->size->metrics.y_scale));
    }
    check(FT_Render_Glyph(slot, is_crisp_ ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_LIGHT) == 0,
          damaged);
    check_size();

    const Offset bearing{slot->bitmap_left, -slot->bitmap_top};
    Glyph glyph = slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA
                      ? color_glyph(color_of(slot->bitmap), bearing, advance_px)
                      : Glyph{coverage_of(slot), bearing, advance_px};
    if (is_crisp_) {
        const int rows = metrics_.line_height_px / metrics_.dot_px;
        for (int i = 0; synthetic_.is_bold && i < std::max(rounded(rows / 20.0), 1); ++i) {
            glyph = emboldened(glyph);
        }
        if (synthetic_.is_italic) glyph = slanted(glyph, rows / 4);
    }
    glyph = scaled(std::move(glyph), strike_scale_);
    if (metrics_.dot_px > 1) glyph.advance_px = std::round(glyph.advance_px);
    return glyph;
}

std::vector<ShapedGlyph> Face::shape(const Run& run, std::uint32_t script) {
    const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer(hb_buffer_create(),
                                                                      hb_buffer_destroy);
    hb_buffer_add_utf32(buffer.get(), reinterpret_cast<const std::uint32_t*>(run.line.data()),
                        static_cast<int>(run.line.size()), static_cast<unsigned>(run.begin),
                        static_cast<int>(run.end - run.begin));
    // No language is set, because HarfBuzz would guess it from the machine's locale.
    hb_buffer_set_direction(buffer.get(),
                            run.is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer.get(), hb_script_from_iso15924_tag(script));
    constexpr std::array<hb_feature_t, 2> kNoLigatures{
        {{HB_TAG('l', 'i', 'g', 'a'), 0, 0, ~0U}, {HB_TAG('c', 'l', 'i', 'g'), 0, 0, ~0U}}};
    // Some emoji fonts join their sequences with these features.
    const bool has_ligatures = run.has_ligatures || has_color();
    hb_shape(shaper_.get(), buffer.get(), kNoLigatures.data(),
             has_ligatures ? 0 : static_cast<unsigned>(kNoLigatures.size()));

    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    const auto length_px = [&](hb_position_t units) {
        const double px = to_px(units) * strike_scale_;
        return (is_crisp_ ? std::round(px) : px) * metrics_.dot_px;
    };
    std::vector<ShapedGlyph> shaped;
    for (unsigned i = 0; i < count; ++i) {
        const hb_glyph_position_t& position = positions[i];
        ShapedGlyph& each =
            shaped.emplace_back(ShapedGlyph{&glyph(infos[i].codepoint), infos[i].cluster});
        // Hinting changes a glyph's advance, so only HarfBuzz's adjustment is added to it.
        if (position.x_advance != 0) {
            const hb_position_t plain =
                hb_font_get_glyph_h_advance(shaper_.get(), infos[i].codepoint);
            each.advance_px = each.glyph->advance_px + length_px(position.x_advance - plain);
        }
        if (is_crisp_ && !is_bitmap() && script == HB_SCRIPT_HEBREW && each.advance_px > 0) {
            // At small sizes, hinting lets narrow letters touch, so that a pair looks like another
            // letter.
            const int right = each.glyph->bearing.x + each.glyph->coverage.size().width;
            each.advance_px = std::max<double>(each.advance_px, right + metrics_.dot_px);
        }
        if (!is_bitmap()) {
            each.offset = {length_px(position.x_offset), -length_px(position.y_offset)};
        } else if (position.x_advance == 0 && !run.is_right_to_left) {
            // A bitmap font's combining marks are designed to overlay a whole cell.
            each.offset.x = -each.glyph->advance_px;
        }
    }
    return shaped;
}

}  // namespace retrofx::text
