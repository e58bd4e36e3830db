#include "text/color_paint.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <stdexcept>
#include <vector>

#include <freetype/ftcolor.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

namespace retrofx::text {
namespace {

constexpr int kMaxDepth = 64;
constexpr int kMaxPaints = 20'000;
constexpr double kMaxSidePx = 8192;
constexpr double kFixedOne = 65536;

/// Aborts painting if the glyph's paint graph is damaged.
void require(bool holds) {
    if (!holds) throw std::out_of_range("a damaged COLR table");
}

/// A bounds-checked view into the COLR table. Fields are big-endian, and addressed by byte offset.
struct Record {
    std::uint32_t number(std::size_t offset, std::size_t length) const {
        require(offset + length <= bytes.size());
        std::uint32_t value = 0;
        for (const std::uint8_t byte : bytes.subspan(offset, length)) value = value << 8U | byte;
        return value;
    }
    double units(std::size_t offset) const { return static_cast<std::int16_t>(number(offset, 2)); }
    Vec2 point(std::size_t offset) const { return {units(offset), units(offset + 2)}; }
    double f2dot14(std::size_t offset) const { return units(offset) / 16384; }
    double fixed(std::size_t offset) const {
        return static_cast<std::int32_t>(number(offset, 4)) / kFixedOne;
    }
    /// The record that an offset field points to.
    Record follow(std::size_t offset, std::size_t length = 3) const {
        const std::size_t distance = number(offset, length);
        require(distance > 0 && distance <= bytes.size());
        return {bytes.subspan(distance)};
    }

    std::span<const std::uint8_t> bytes;
};

// The positions of the list offsets in the COLR header.
constexpr std::size_t kBaseGlyphList = 14;
constexpr std::size_t kLayerList = 18;
constexpr std::size_t kClipList = 22;

/// Paint formats. A format's variable version is one higher and starts with the same fields.
enum Format : std::uint8_t {
    Layers = 1,
    Solid = 2,
    Linear = 4,
    Radial = 6,
    Sweep = 8,
    Clip = 10,
    BaseGlyph = 11,
    Transform = 12,
    Translate = 14,
    Scale = 16,
    UniformScale = 20,
    Rotate = 24,
    Skew = 28,
    Composite = 32,
};

std::optional<Record> root_of(Record table, unsigned index) {
    const Record list = table.follow(kBaseGlyphList, 4);
    for (std::size_t low = 0, high = list.number(0, 4); low < high;) {
        const std::size_t row = (low + high) / 2;
        const unsigned found = list.number(4 + 6 * row, 2);
        if (found == index) return list.follow(6 + 6 * row, 4);
        if (found < index) {
            low = row + 1;
        } else {
            high = row;
        }
    }
    return std::nullopt;
}

std::optional<Record> clip_box_of(Record table, unsigned index) {
    if (table.number(kClipList, 4) == 0) return std::nullopt;
    const Record list = table.follow(kClipList, 4);
    for (std::size_t row = 0, at = 5; row < list.number(1, 4); ++row, at += 7) {
        if (index >= list.number(at, 2) && index <= list.number(at + 2, 2))
            return list.follow(at + 4);
    }
    return std::nullopt;
}

/// Premultiplied and sRGB-encoded.
using Color = std::array<float, 4>;

Color weighted_sum(const Color& a, double a_weight, const Color& b, double b_weight) {
    Color sum{};
    for (std::size_t i = 0; i < sum.size(); ++i) {
        sum[i] = static_cast<float>(std::min(a[i] * a_weight + b[i] * b_weight, 1.0));
    }
    return sum;
}

struct Affine {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 origin;

    Vec2 turned(Vec2 vector) const { return x_axis * vector.x + y_axis * vector.y; }
    Affine operator*(const Affine& inner) const {
        return {turned(inner.x_axis), turned(inner.y_axis), turned(inner.origin) + origin};
    }
    Vec2 inverse_of(Vec2 point) const {
        return Vec2{cross(point - origin, y_axis), cross(x_axis, point - origin)} *
               (1 / cross(x_axis, y_axis));
    }
    Affine about(Vec2 center) const { return {x_axis, y_axis, center - turned(center)}; }
};

/// A pixel buffer whose top left is at `corner`, relative to the pen, with y down.
struct Layer {
    Layer(Offset at, Size extent) : corner(at), size(extent), pixels(extent.area()) {}

    void blend(int x, int y, const Color& top, double coverage = 1) {
        Color& below = pixels[y * size.width + x];
        below = weighted_sum(top, coverage, below, 1 - top[3] * coverage);
    }

    Offset corner;
    Size size;
    std::vector<Color> pixels;
};

/// The separable blend functions of W3C Compositing and Blending, on straight colour.
double blended(FT_Composite_Mode mode, double top, double below) {
    const auto hard_light = [](double a, double b) {
        return a <= 0.5 ? 2 * a * b : 1 - 2 * (1 - a) * (1 - b);
    };
    switch (mode) {
        case FT_COLR_COMPOSITE_MULTIPLY: return top * below;
        case FT_COLR_COMPOSITE_SCREEN: return top + below - top * below;
        case FT_COLR_COMPOSITE_OVERLAY: return hard_light(below, top);
        case FT_COLR_COMPOSITE_HARD_LIGHT: return hard_light(top, below);
        case FT_COLR_COMPOSITE_DARKEN: return std::min(top, below);
        case FT_COLR_COMPOSITE_LIGHTEN: return std::max(top, below);
        case FT_COLR_COMPOSITE_DIFFERENCE: return std::abs(top - below);
        case FT_COLR_COMPOSITE_EXCLUSION: return top + below - 2 * top * below;
        case FT_COLR_COMPOSITE_COLOR_DODGE: return std::min(below / std::max(1 - top, 1e-6), 1.0);
        case FT_COLR_COMPOSITE_COLOR_BURN:
            return 1 - std::min((1 - below) / std::max(top, 1e-6), 1.0);
        case FT_COLR_COMPOSITE_SOFT_LIGHT:
            return below +
                   (2 * top - 1) * (top <= 0.5 ? below * (1 - below) : std::sqrt(below) - below);
        default: return top;
    }
}

Color composite(FT_Composite_Mode mode, Color top, const Color& below) {
    const double a = top[3];
    const double b = below[3];
    // The Porter-Duff weights of `top` and `below`, in the order of the modes.
    const std::array<Vec2, 13> weights{{{0, 0},
                                        {1, 0},
                                        {0, 1},
                                        {1, 1 - a},
                                        {1 - b, 1},
                                        {b, 0},
                                        {0, a},
                                        {1 - b, 0},
                                        {0, 1 - a},
                                        {b, 1 - a},
                                        {1 - b, a},
                                        {1 - b, 1 - a},
                                        {1, 1}}};
    if (mode <= FT_COLR_COMPOSITE_PLUS) {
        return weighted_sum(top, weights.at(mode).x, below, weights.at(mode).y);
    }
    for (std::size_t i = 0; i < 3 && a * b > 0; ++i) {
        top[i] =
            static_cast<float>(top[i] * (1 - b) + a * b * blended(mode, top[i] / a, below[i] / b));
    }
    return weighted_sum(top, 1, below, 1 - a);
}

struct Gradient {
    /// The colour at `place`, or transparent if `place` is not finite.
    Color at(double place) const {
        if (stops.empty() || !std::isfinite(place)) return {};
        const double first = stops.front().first;
        const double span = stops.back().first - first;
        if (extend != FT_COLR_PAINT_EXTEND_PAD && span > 0) {
            const double turns = (place - first) / span;
            place = first + span * (extend == FT_COLR_PAINT_EXTEND_REPEAT
                                        ? turns - std::floor(turns)
                                        : std::abs(std::remainder(turns, 2)));
        }
        const auto next = std::ranges::upper_bound(stops, place, {}, &Stop::first);
        if (next == stops.begin()) return next->second;
        const Stop& last = *std::prev(next);
        if (next == stops.end()) return last.second;
        const double share = (place - last.first) / (next->first - last.first);
        return weighted_sum(last.second, 1 - share, next->second, share);
    }

    using Stop = std::pair<double, Color>;
    unsigned extend = FT_COLR_PAINT_EXTEND_PAD;
    std::vector<Stop> stops;
};

/// The gradient position of the last interpolated circle that passes through `point`.
double radial_place(Record radial, Vec2 point) {
    const Vec2 axis = radial.point(10) - radial.point(4);
    const Vec2 from_start = point - radial.point(4);
    const double radius = radial.number(8, 2);
    const double growth = radial.number(14, 2) - radius;
    const double a = dot(axis, axis) - growth * growth;
    const double b = dot(from_start, axis) + radius * growth;
    const double c = dot(from_start, from_start) - radius * radius;
    const double root = std::copysign(std::sqrt(b * b - a * c), a);
    for (const double place : {a == 0 ? c / (2 * b) : (b + root) / a, (b - root) / a}) {
        if (radius + place * growth >= 0) return place;
    }
    return NAN;
}

/// The matrix of a paint whose format is from Transform to the last Skew variant.
Affine transform_of(Record node, unsigned format) {
    if (format < Translate) {
        const Record matrix = node.follow(4);
        return {{matrix.fixed(0), matrix.fixed(4)},
                {matrix.fixed(8), matrix.fixed(12)},
                {matrix.fixed(16), matrix.fixed(20)}};
    }
    if (format < Scale) return {.origin = node.point(4)};
    // The other formats come in groups of four. The last two of each add a centre after the values.
    const unsigned kind = format & ~3U;
    const bool has_two = kind == Scale || kind == Skew;
    const Vec2 values{node.f2dot14(4), node.f2dot14(has_two ? 6 : 4)};
    const Vec2 radians = values * std::numbers::pi;
    Affine linear{{values.x, 0}, {0, values.y}, {}};
    if (kind == Rotate) linear = {rotated({1, 0}, radians.x), rotated({0, 1}, radians.x), {}};
    if (kind == Skew) linear = {{1, std::tan(radians.y)}, {-std::tan(radians.x), 1}, {}};
    return (format & 2U) != 0 ? linear.about(node.point(has_two ? 8 : 6)) : linear;
}

class GraphPainter {
public:
    GraphPainter(FT_Face face, Record table) : face_(face), table_(table) {
        FT_Palette_Data data{};
        FT_Color* colors = nullptr;
        if (FT_Palette_Data_Get(face, &data) == 0 && FT_Palette_Select(face, 0, &colors) == 0) {
            palette_ = {colors, data.num_palette_entries};
        }
    }

    void paint_base_glyph(unsigned index, const Affine& to_px, Layer& target, int depth) {
        const std::optional<Record> root = root_of(table_, index);
        if (root) paint(*root, to_px, target, depth);
    }

private:
    void paint(Record node, const Affine& to_px, Layer& target, int depth) {
        ++depth;
        ++paints_;
        const unsigned format = node.number(0, 1);
        require(depth <= kMaxDepth && paints_ <= kMaxPaints && format >= Layers &&
                format <= Composite);
        if (format == Layers) {
            const Record list = table_.follow(kLayerList, 4);
            for (std::size_t i = 0; i < node.number(1, 1); ++i) {
                paint(list.follow(4 + 4 * (node.number(2, 4) + i), 4), to_px, target, depth);
            }
        } else if (format < Clip) {
            fill(node, format, to_px, target);
        } else if (format == Clip) {
            paint_clipped(node, to_px, target, depth);
        } else if (format == BaseGlyph) {
            paint_base_glyph(node.number(1, 2), to_px, target, depth);
        } else if (format == Composite) {
            paint_composite(node, to_px, target, depth);
        } else {
            paint(node.follow(1), to_px * transform_of(node, format), target, depth);
        }
    }

    void fill(Record node, unsigned format, const Affine& to_px, Layer& target) const {
        const auto shade = [&](const auto& color_at) {
            for (int y = 0; y < target.size.height; ++y) {
                for (int x = 0; x < target.size.width; ++x) {
                    const Vec2 center{target.corner.x + x + 0.5, target.corner.y + y + 0.5};
                    target.blend(x, y, color_at(to_px.inverse_of(center)));
                }
            }
        };
        if (format < Linear) return shade([color = color_of(node, 1)](Vec2) { return color; });
        const Gradient gradient = gradient_of(node.follow(1), format % 2 == 1);
        const Vec2 start = node.point(4);
        if (format < Radial) {
            // Lines of one colour run parallel to the line from the first point to the third.
            const Vec2 level = node.point(12) - start;
            const double length = cross(node.point(8) - start, level);
            shade([&](Vec2 point) { return gradient.at(cross(point - start, level) / length); });
        } else if (format < Sweep) {
            shade([&](Vec2 point) { return gradient.at(radial_place(node, point)); });
        } else {
            // Angles are stored in half turns, minus one.
            shade([&](Vec2 point) {
                const double angle =
                    std::atan2(start.y - point.y, start.x - point.x) / std::numbers::pi;
                return gradient.at((angle - node.f2dot14(8)) /
                                   (node.f2dot14(10) - node.f2dot14(8)));
            });
        }
    }

    void paint_clipped(Record node, const Affine& to_px, Layer& target, int depth) {
        require(FT_Load_Glyph(face_, node.number(4, 2), FT_LOAD_NO_SCALE) == 0);
        FT_Outline& outline = face_->glyph->outline;
        const auto units = [](double px) {
            return static_cast<FT_Pos>(
                std::lround(std::clamp(px, -2 * kMaxSidePx, 2 * kMaxSidePx) * 64));
        };
        for (FT_Vector& point :
             std::span(outline.points, static_cast<std::size_t>(outline.n_points))) {
            const Vec2 at = to_px.origin + to_px.turned({static_cast<double>(point.x),
                                                         static_cast<double>(point.y)});
            point = {units(at.x - target.corner.x), units(at.y - target.corner.y)};
        }
        FT_BBox box{};
        FT_Outline_Get_CBox(&outline, &box);
        const auto within = [](FT_Pos at, int side) {
            return std::clamp(static_cast<int>(at / 64), 0, side);
        };
        const Offset low{within(box.xMin, target.size.width), within(box.yMin, target.size.height)};
        const Size size{within(box.xMax + 63, target.size.width) - low.x,
                        within(box.yMax + 63, target.size.height) - low.y};
        if (size.area() == 0) return;

        Image mask = Image::cleared(size, PixelFormat::Gray8);
        // A negative pitch makes the outline's y run down the image.
        const FT_Bitmap bitmap{.rows = static_cast<unsigned>(size.height),
                               .width = static_cast<unsigned>(size.width),
                               .pitch = -size.width,
                               .buffer = mask.row(0),
                               .num_grays = 256,
                               .pixel_mode = FT_PIXEL_MODE_GRAY};
        FT_Outline_Translate(&outline, FT_Pos{-64} * low.x, FT_Pos{-64} * low.y);
        require(FT_Outline_Get_Bitmap(face_->glyph->library, &outline, &bitmap) == 0);
        Layer inside({target.corner.x + low.x, target.corner.y + low.y}, size);
        paint(node.follow(1), to_px, inside, depth);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                target.blend(low.x + x, low.y + y, inside.pixels[y * size.width + x],
                             mask.row(y)[x] / 255.0);
            }
        }
    }

    void paint_composite(Record node, const Affine& to_px, Layer& target, int depth) {
        Layer top(target.corner, target.size);
        Layer below(target.corner, target.size);
        paint(node.follow(1), to_px, top, depth);
        paint(node.follow(5), to_px, below, depth);
        require(node.number(4, 1) < FT_COLR_COMPOSITE_MAX);
        const auto mode = static_cast<FT_Composite_Mode>(node.number(4, 1));
        for (int i = 0; i < target.size.area(); ++i) {
            target.blend(i % target.size.width, i / target.size.width,
                         composite(mode, top.pixels[i], below.pixels[i]));
        }
    }

    /// An index past the palette means the text colour. A glyph does not know it, so white is used.
    Color color_of(Record record, std::size_t offset) const {
        const std::size_t index = record.number(offset, 2);
        const FT_Color color =
            index < palette_.size() ? palette_[index] : FT_Color{255, 255, 255, 255};
        const double alpha = color.alpha / 255.0 * std::clamp(record.f2dot14(offset + 2), 0.0, 1.0);
        const auto channel = [&](int value) { return static_cast<float>(value / 255.0 * alpha); };
        return {channel(color.red), channel(color.green), channel(color.blue), channel(255)};
    }

    Gradient gradient_of(Record line, bool is_variable) const {
        Gradient gradient{line.number(0, 1), {}};
        for (std::size_t i = 0, at = 3; i < line.number(1, 2); ++i, at += is_variable ? 10 : 6) {
            gradient.stops.emplace_back(line.f2dot14(at), color_of(line, at + 2));
        }
        std::ranges::stable_sort(gradient.stops, {}, &Gradient::Stop::first);
        return gradient;
    }

    FT_Face face_;
    Record table_;
    std::span<const FT_Color> palette_;
    int paints_ = 0;
};

Layer painted(FT_Face face, Record table, unsigned index, double advance_px) {
    const double scale = static_cast<double>(face->size->metrics.y_scale) / kFixedOne / 64;
    Vec2 low{-advance_px / 4, -face->ascender * scale};
    Vec2 high{advance_px * 1.25, -face->descender * scale};
    if (const std::optional<Record> box = clip_box_of(table, index)) {
        low = Vec2{box->units(1), -box->units(7)} * scale;
        high = Vec2{box->units(5), -box->units(3)} * scale;
    }
    const Vec2 extent = high - low;
    require(std::min(extent.x, extent.y) >= 0 && std::max(extent.x, extent.y) <= kMaxSidePx);
    const Offset corner{static_cast<int>(std::floor(low.x)), static_cast<int>(std::floor(low.y))};
    Layer layer(corner, {static_cast<int>(std::ceil(high.x)) - corner.x,
                         static_cast<int>(std::ceil(high.y)) - corner.y});
    GraphPainter(face, table).paint_base_glyph(index, {{scale, 0}, {0, -scale}, {}}, layer, 0);
    return layer;
}

Glyph glyph_of(const Layer& layer, double advance_px) {
    Image color(layer.size);
    for (std::size_t i = 0; i < color.bytes().size(); ++i) {
        const Color& pixel = layer.pixels[i / 4];
        const float straight = i % 4 == 3 ? pixel[3] : pixel[i % 4] / std::max(pixel[3], 1e-6F);
        color.bytes()[i] =
            static_cast<std::uint8_t>(std::lround(std::clamp(straight, 0.0F, 1.0F) * 255));
    }
    return color_glyph(std::move(color), layer.corner, advance_px);
}

}  // namespace

PaintGraphs::PaintGraphs(FT_Face face) : face_(face) {
    FT_ULong length = 0;
    if (!FT_IS_SFNT(face) || FT_Load_Sfnt_Table(face, TTAG_COLR, 0, nullptr, &length) != 0) return;
    table_.resize(length);
    const Record table{table_};
    if (FT_Load_Sfnt_Table(face, TTAG_COLR, 0, table_.data(), &length) != 0 ||
        length < kClipList + 4 || table.number(0, 2) == 0 || table.number(kBaseGlyphList, 4) == 0) {
        table_.clear();
    }
}

bool PaintGraphs::has(unsigned index) const {
    try {
        return !table_.empty() && root_of({table_}, index).has_value();
    } catch (const std::out_of_range&) {
        return true;  // paint() reports it.
    }
}

std::optional<Glyph> PaintGraphs::paint(unsigned index, double advance_px) const {
    try {
        return glyph_of(painted(face_, {table_}, index, advance_px), advance_px);
    } catch (const std::out_of_range&) {
        return std::nullopt;
    }
}

}  // namespace retrofx::text
