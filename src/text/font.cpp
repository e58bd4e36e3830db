#include "text/font.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

#include <fmt/core.h>
#include <freetype/freetype.h>
#include <freetype/ftbitmap.h>

#include "base/budget.h"
#include "base/error.h"

namespace retrofx::text {
namespace {

constexpr double kUnitsPerPx = 64;
constexpr double kMostGlyphSidePx = 4 * kMostFontHeightPx;

struct Done {
    void operator()(FT_Library library) const { FT_Done_FreeType(library); }
    void operator()(FT_Face face) const { FT_Done_Face(face); }
};

int whole_px(FT_Pos units) {
    return static_cast<int>(std::lround(static_cast<double>(units) / kUnitsPerPx));
}

bool is_invisible(char32_t c) {
    const bool is_control = c < 0x20 || (c >= 0x7f && c < 0xa0);
    const bool is_joiner = (c >= 0x200b && c <= 0x200f) || c == 0x2060 || c == 0xfeff;
    const bool is_variation_selector = c >= 0xfe00 && c <= 0xfe0f;
    return is_control || is_joiner || is_variation_selector;
}

/// One file of a typeface, open in FreeType.
class Face {
public:
    Face(FT_Library library, Typeface typeface, std::size_t file) : typeface_(std::move(typeface)) {
        const std::string& bytes = *typeface_.files.at(file);
        FT_Face face = nullptr;
        const FT_Error error =
            FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                               std::ssize(bytes), typeface_.index, &face);
        face_.reset(face);
        check(error == 0, "it is damaged, or is not a TTF, OTF, WOFF, BDF or PCF font");
        check(is_outline() || face->num_fixed_sizes > 0, "it has no glyphs");
        // Old bitmap fonts have only a map of their own, which agrees with ASCII.
        if (face->charmap == nullptr && face->num_charmaps > 0) {
            FT_Set_Charmap(face, face->charmaps[0]);
        }
    }

    FT_Face operator->() const { return face_.get(); }
    FT_Face get() const { return face_.get(); }
    bool is_outline() const { return FT_IS_SCALABLE(face_); }
    FT_UInt index_of(char32_t code_point) const { return FT_Get_Char_Index(get(), code_point); }

    void check(bool holds, std::string_view why) const {
        if (holds) return;
        throw InputError(fmt::format("cannot use the font {}: {}", quote(typeface_.name), why));
    }

    void scale_to(double height_px) const {
        FT_Size_RequestRec request{.type = FT_SIZE_REQUEST_TYPE_REAL_DIM,
                                   .height = std::lround(height_px * kUnitsPerPx)};
        check(FT_Request_Size(get(), &request) == 0, "it cannot be scaled");
    }

    /// With `is_crisp`, coverage is all or nothing. Each pixel becomes a square of `dot_px`.
    Glyph render(char32_t code_point, bool is_crisp, int dot_px) const {
        const std::string damaged = fmt::format("its glyph for {} is damaged", name_of(code_point));
        const auto flags =
            static_cast<FT_Int32>((is_crisp ? FT_LOAD_TARGET_MONO : FT_LOAD_TARGET_LIGHT) |
                                  (is_outline() ? FT_LOAD_NO_BITMAP : 0));
        check(FT_Load_Glyph(get(), index_of(code_point), flags) == 0, damaged);
        FT_GlyphSlot slot = face_->glyph;
        check(std::max(slot->bitmap.width, slot->bitmap.rows) * 1.0 * dot_px <= kMostGlyphSidePx,
              damaged);
        check(FT_Render_Glyph(slot, is_crisp ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_LIGHT) == 0,
              damaged);

        const double advance_px = is_crisp ? whole_px(slot->advance.x)
                                           : static_cast<double>(slot->linearHoriAdvance) / 65536;
        return {enlarged(slot, dot_px),
                {slot->bitmap_left * dot_px, -slot->bitmap_top * dot_px},
                advance_px * dot_px};
    }

private:
    Image enlarged(FT_GlyphSlot slot, int dot_px) const {
        Image coverage({static_cast<int>(slot->bitmap.width) * dot_px,
                        static_cast<int>(slot->bitmap.rows) * dot_px},
                       PixelFormat::Gray8);
        FT_Bitmap bytes{};
        const auto free_bytes = [&](FT_Bitmap* bitmap) { FT_Bitmap_Done(slot->library, bitmap); };
        const std::unique_ptr<FT_Bitmap, decltype(free_bytes)> owner(&bytes, free_bytes);
        if (coverage.size().area() == 0) return coverage;
        check(FT_Bitmap_Convert(slot->library, &slot->bitmap, &bytes, 1) == 0, "it is damaged");
        const int step = 255 / (bytes.num_grays - 1);
        for (int y = 0; y < coverage.size().height; ++y) {
            const unsigned char* from = bytes.buffer + std::ptrdiff_t{y / dot_px} * bytes.pitch;
            for (int x = 0; x < coverage.size().width; ++x) {
                coverage.row(y)[x] = static_cast<std::uint8_t>(from[x / dot_px] * step);
            }
        }
        return coverage;
    }

    Typeface typeface_;  // FreeType reads its bytes in place.
    std::unique_ptr<FT_FaceRec, Done> face_;
};

/// Opens the file, and selects the size in it, that comes nearest under `height_px` when enlarged.
Face open_face(FT_Library library, const Typeface& typeface, double height_px) {
    std::vector<Face> faces;
    std::pair<int, int> best_score{-1, 0};
    std::size_t best_face = 0;
    int best_strike = 0;
    for (std::size_t file = 0; file < typeface.files.size(); ++file) {
        Face& face = faces.emplace_back(library, typeface, file);
        if (face.is_outline()) {
            face.scale_to(height_px);
            return std::move(face);
        }
        for (int strike = 0; strike < face->num_fixed_sizes; ++strike) {
            const int rows = std::max<int>(face->available_sizes[strike].height, 1);
            const int filled = static_cast<int>(height_px) / rows * rows;
            const std::pair score{filled, filled > 0 ? rows : -rows};
            if (score <= best_score) continue;
            best_score = score;
            best_face = file;
            best_strike = strike;
        }
    }
    Face& face = faces.at(best_face);
    face.check(FT_Select_Size(face.get(), best_strike) == 0, "it is damaged");
    return std::move(face);
}

Glyph hollow_box(const FontMetrics& metrics) {
    const int line =
        std::max(metrics.dot_px, metrics.line_height_px / 16 / metrics.dot_px * metrics.dot_px);
    const Size size{std::max(metrics.cell_width_px - 2 * line, 1),
                    std::max(metrics.ascent_px - 2 * line, 1)};
    Image coverage = Image::cleared(size, PixelFormat::Gray8);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int inset = std::min({x, y, size.width - 1 - x, size.height - 1 - y});
            if (inset < line) coverage.row(y)[x] = 255;
        }
    }
    return {std::move(coverage), {line, -size.height}, static_cast<double>(metrics.cell_width_px)};
}

FT_Library new_library() {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw WorkError("cannot start FreeType");
    return library;
}

}  // namespace

struct Font::State {
    State(const Typeface& typeface, double height_px)
        : library(new_library()), face(open_face(library.get(), typeface, height_px)) {}

    const Face* fallback_for(char32_t code_point) {
        if (!fallbacks) fallbacks.emplace(FT_IS_FIXED_WIDTH(face));
        const std::optional<Fallbacks::Place> place = fallbacks->find(code_point);
        if (!place) return nullptr;
        if (!stand_ins.contains(*place)) {
            Typeface typeface = Typeface::from_file(place->path);
            typeface.index = place->index;
            const double height_px = static_cast<double>(metrics.line_height_px) / metrics.dot_px;
            stand_ins.emplace(*place, open_face(library.get(), typeface, height_px));
        }
        return &stand_ins.at(*place);
    }

    Glyph render(char32_t code_point) {
        if (is_invisible(code_point)) return {};
        // Text from a web page has no-break spaces, which small fonts lack.
        if (code_point == 0xa0) code_point = ' ';
        const Face* owner = face.index_of(code_point) != 0 ? &face : fallback_for(code_point);
        if (owner != nullptr) return owner->render(code_point, !face.is_outline(), metrics.dot_px);
        missing.insert(code_point);
        return hollow_box(metrics);
    }

    std::unique_ptr<FT_LibraryRec_, Done> library;
    Face face;
    FontMetrics metrics;
    std::optional<Fallbacks> fallbacks;
    std::map<Fallbacks::Place, Face> stand_ins;
    std::unordered_map<char32_t, Glyph> glyphs;
    std::set<char32_t> missing;
};

Font::Font(const Typeface& typeface, double height_px) {
    if (height_px > kMostFontHeightPx) {
        throw InputError(fmt::format("text {:.0f} pixels high is past the limit of {}", height_px,
                                     kMostFontHeightPx));
    }
    height_px = std::max(height_px, 1.0);
    state_ = std::make_unique<State>(typeface, height_px);
    const Face& face = state_->face;
    FontMetrics& metrics = state_->metrics;
    if (is_bitmap()) {
        const FT_Size_Metrics& strike = face->size->metrics;
        const int rows = std::max(whole_px(strike.height), 1);
        metrics.dot_px = std::max(static_cast<int>(height_px) / rows, 1);
        metrics.line_height_px = rows * metrics.dot_px;
        metrics.ascent_px = whole_px(strike.ascender) * metrics.dot_px;
    } else {
        metrics.line_height_px = static_cast<int>(std::lround(height_px));
        metrics.ascent_px = whole_px(FT_MulFix(face->ascender, face->size->metrics.y_scale));
    }
    const double advance_px = face.render('0', is_bitmap(), metrics.dot_px).advance_px;
    metrics.cell_width_px = std::max(static_cast<int>(std::lround(advance_px)), 1);
}

Font::~Font() = default;

const FontMetrics& Font::metrics() const {
    return state_->metrics;
}

bool Font::is_bitmap() const {
    return !state_->face.is_outline();
}

const Glyph& Font::glyph(char32_t code_point) {
    const auto cached = state_->glyphs.find(code_point);
    if (cached != state_->glyphs.end()) return cached->second;
    Glyph glyph = state_->render(code_point);
    Budget::spend(Cost::HeldBytes, glyph.coverage.bytes().size());
    return state_->glyphs.emplace(code_point, std::move(glyph)).first->second;
}

double Font::kerning_px(char32_t left, char32_t right) const {
    const Face& face = state_->face;
    if (is_bitmap()) return 0;
    FT_Vector kerning{};
    FT_Get_Kerning(face.get(), face.index_of(left), face.index_of(right), FT_KERNING_UNFITTED,
                   &kerning);
    return static_cast<double>(kerning.x) / kUnitsPerPx;
}

const std::set<char32_t>& Font::missing() const {
    return state_->missing;
}

void stamp(Image& canvas, const Glyph& glyph, Offset pen) {
    const Offset corner{pen.x + glyph.bearing.x, pen.y + glyph.bearing.y};
    const int right = std::min(corner.x + glyph.coverage.size().width, canvas.size().width);
    const int bottom = std::min(corner.y + glyph.coverage.size().height, canvas.size().height);
    for (int y = std::max(corner.y, 0); y < bottom; ++y) {
        const std::uint8_t* from = glyph.coverage.row(y - corner.y);
        std::uint8_t* to = canvas.row(y);
        for (int x = std::max(corner.x, 0); x < right; ++x) {
            to[x] = std::max(to[x], from[x - corner.x]);
        }
    }
}

}  // namespace retrofx::text
