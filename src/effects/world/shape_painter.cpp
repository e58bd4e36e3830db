#include "effects/world/shape_painter.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "base/vectorised.h"

namespace retrofx::effects {
namespace {

using geom::Edge;
using geom::Polygon;

Vec2 direction_of(const Edge& edge) {
    const Vec2 span = edge.b - edge.a;
    return span == Vec2{} ? Vec2{1, 0} : span * (1 / length(span));
}

/// `along` is a unit vector.
Polygon rectangle(Vec2 centre, Vec2 along, Vec2 half_size) {
    const Vec2 x = along * half_size.x;
    const Vec2 y = Vec2{-along.y, along.x} * half_size.y;
    return {{centre - x - y}, {centre + x - y}, {centre + x + y}, {centre - x + y}};
}

/// The normal of the mitre between two strokes, which keeps a translucent line from darkening at
/// corners. Returns nothing if either stroke is too short for the mitre, and they then overlap.
std::optional<Vec2> mitre_of(const Edge& first, const Edge& second, double reach) {
    const Vec2 in = direction_of(first);
    const Vec2 out = direction_of(second);
    const double shorter = std::min(length(first.b - first.a), length(second.b - second.a));
    const bool fits = reach * std::abs(cross(in, out)) < shorter * (1 + dot(in, out) - 1e-6);
    return fits && first.b == second.a ? std::optional(in + out) : std::nullopt;
}

Vec4 faded(Vec4 color, double share) {
    color[3] *= share;
    return color;
}

/// Premultiplied channels, from 0 to 255.
using Tint = std::array<float, 4>;

Tint tint_of(Vec4 color) {
    for (double& channel : color) channel = std::clamp(channel, 0.0, 1.0);
    const auto level = [&](double channel) { return static_cast<float>(255 * channel * color[3]); };
    return {level(color[0]), level(color[1]), level(color[2]), level(1)};
}

/// `share(channel)` is the fraction of the tint's channel to keep.
template <typename Share>
inline Pixel tinted(const Tint& tint, const Share& share) {
    Pixel pixel = 0;
    for (unsigned i = 0; i < 4; ++i) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative, and this vectorises.
        pixel |= static_cast<Pixel>(static_cast<int>(tint[i] * share(i) + 0.5F)) << shift_of(i);
    }
    return pixel;
}

inline float within(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

/// The coordinates of a span's pixels in a shape's own space.
struct Walk {
    float x;
    float y;
    float step_x;
    float step_y;
};

/// The space is centred on `origin`, with its x axis `along` and a unit of `unit` world pixels.
Walk walk_of(const geom::View& view, Offset start, Vec2 origin, Vec2 along, double unit) {
    const Vec2 arm = (view.to_world({start.x + 0.5, start.y + 0.5}) - origin) * (1 / unit);
    const Vec2 step{1 / (view.scale.x * unit), 0};
    return {static_cast<float>(dot(along, arm)), static_cast<float>(cross(along, arm)),
            static_cast<float>(dot(along, step)), static_cast<float>(cross(along, step))};
}

/// Lengths are in units of the edge's fade width.
RETROFX_VECTORISED
void shade_stroke(Walk walk, float half_length, float spine_radius, float radius, Tint tint,
                  int count, Pixel* __restrict colors) {
    for (int i = 0; i < count; ++i) {
        const float along = walk.x + static_cast<float>(i) * walk.step_x;
        const float x = along - within(along, -half_length, half_length);
        const float y = walk.y + static_cast<float>(i) * walk.step_y;
        const float from_spine = std::abs(std::sqrt(x * x + y * y) - spine_radius);
        const float t = within(radius - from_spine + 0.5F, 0, 1);
        colors[i] = tinted(tint, [&](unsigned) { return t * t * (3 - 2 * t); });
    }
}

/// A sprite in the atlas, which has a transparent border around it.
struct Texels {
    const Pixel* corner;
    int row_length;
    float width;
    float height;
    /// The reciprocal of a screen pixel's extent on each axis, or 1 if that is over a texel.
    float sharpness_x;
    float sharpness_y;
};

/// Sharp bilinear, as in lib/sharp.glsl. The walk is in texels from the sprite's centre.
RETROFX_VECTORISED
void shade_sprite(Walk walk, Texels texels, Tint tint, int count, Pixel* __restrict colors) {
    for (int i = 0; i < count; ++i) {
        const float x = walk.x + static_cast<float>(i) * walk.step_x + texels.width / 2;
        const float y = walk.y + static_cast<float>(i) * walk.step_y + texels.height / 2;
        const auto seam_x = static_cast<int>(within(x + 0.5F, 0, texels.width));
        const auto seam_y = static_cast<int>(within(y + 0.5F, 0, texels.height));
        const float right =
            within((x - static_cast<float>(seam_x)) * texels.sharpness_x + 0.5F, 0, 1);
        const float down =
            within((y - static_cast<float>(seam_y)) * texels.sharpness_y + 0.5F, 0, 1);
        const int below = seam_y * texels.row_length + seam_x;
        const int above = below - texels.row_length;
        const std::array near{texels.corner[above - 1], texels.corner[above],
                              texels.corner[below - 1], texels.corner[below]};
        colors[i] = tinted(tint, [&](unsigned channel) {
            const auto level = [&](Pixel texel) {
                return static_cast<float>(static_cast<int>(texel >> shift_of(channel) & 255U));
            };
            const float top = level(near[0]) * (1 - right) + level(near[1]) * right;
            const float bottom = level(near[2]) * (1 - right) + level(near[3]) * right;
            return (top * (1 - down) + bottom * down) * (1.0F / 255);
        });
    }
}

}  // namespace

ShapePainter::Pen ShapePainter::pen_for(double radius, const Ink& ink) const {
    const double pixel = 1 / std::min(view_.scale.x, view_.scale.y);
    const double fade = std::max(pixel, ink.softness);
    const double drawn = std::max(radius, fade / 2);
    return {drawn, fade, radius / drawn, drawn + fade / 2 + pixel};
}

geom::Box ShapePainter::reach_of(const Ink& ink) const {
    return view_.bounds().grown(pen_for(ink.width / 2, ink).reach);
}

void ShapePainter::fill(const geom::Outline& outline, const Ink& ink) {
    if (ink.color[3] == 0 || !geom::Box::around(outline.points).meets(view_.bounds())) return;
    geom::Triangles triangles;
    geom::append_inside(outline, view_, triangles);
    std::ranges::fill(colors_, tinted(tint_of(ink.color), [](unsigned) { return 1.0F; }));
    coverage_.add(triangles);
    coverage_.drain([&](const geom::Span& span) { raster_.blend(span, colors_.data()); });
}

void ShapePainter::stroke(const geom::Outline& outline, const Ink& ink) {
    if (ink.color[3] == 0 || ink.width == 0) return;
    const Pen pen = pen_for(ink.width / 2, ink);
    const geom::Box shown = reach_of(ink);
    std::vector<Edge> edges;
    outline.append_edges(edges);

    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Edge& edge = edges[i];
        if (!edge.bounds().meets(shown)) continue;
        const Vec2 middle = (edge.a + edge.b) * 0.5;
        const Vec2 along = direction_of(edge);
        const double half = length(edge.b - edge.a) / 2;

        Polygon area = rectangle(middle, along, {half + pen.reach, pen.reach});
        if (const auto normal =
                mitre_of(edges[(i + edges.size() - 1) % edges.size()], edge, pen.reach)) {
            area = cut(area, edge.a, *normal);
        }
        if (const auto normal = mitre_of(edge, edges[(i + 1) % edges.size()], pen.reach)) {
            area = cut(area, edge.b, *normal * -1);
        }
        trace(std::move(area), {middle, along, half}, pen, faded(ink.color, pen.thinness));
    }
}

void ShapePainter::disc(Vec2 centre, double radius, const Ink& ink) {
    const Pen pen = pen_for(radius, ink);
    circle(centre, 0, pen, faded(ink.color, pen.thinness * pen.thinness));
}

void ShapePainter::ring(Vec2 centre, double radius, const Ink& ink) {
    const Pen pen = pen_for(ink.width / 2, ink);
    circle(centre, radius, pen, faded(ink.color, pen.thinness));
}

void ShapePainter::circle(Vec2 centre, double spine_radius, const Pen& pen, Vec4 color) {
    if (color[3] == 0) return;
    const double reach = spine_radius + pen.reach;
    trace(rectangle(centre, {1, 0}, {reach, reach}), {.centre = centre, .radius = spine_radius},
          pen, color);
}

// The stroke fades out inside the area, so one sample of each pixel is enough.
void ShapePainter::trace(Polygon area, const Spine& spine, const Pen& pen, const Vec4& color) {
    geom::Triangles triangles;
    geom::append_convex(std::move(area), view_, triangles);
    const auto in_fades = [&](double length) { return static_cast<float>(length / pen.fade); };
    const Tint tint = tint_of(color);
    geom::scan_centres(triangles, view_.size, [&](const geom::Span& span) {
        shade_stroke(walk_of(view_, span.start, spine.centre, spine.along, pen.fade),
                     in_fades(spine.half_length), in_fades(spine.radius), in_fades(pen.radius),
                     tint, span.length, colors_.data());
        raster_.blend(span, colors_.data());
    });
}

void ShapePainter::sprite(const Image& atlas, const geom::Box& texels,
                          const geom::Placement& placement, const Ink& ink) {
    if (placement.scale == 0) return;
    // The quad includes half of the transparent border texel, which antialiases its edge.
    const Vec2 size = texels.high - texels.low;
    const Vec2 half = (size + Vec2{1, 1}) * 0.5;
    const Vec2 along = geom::Placement{.degrees = placement.degrees}(Vec2{1, 0});
    geom::Triangles triangles;
    geom::append_convex(rectangle(placement.position, along, half * placement.scale), view_,
                        triangles);

    const auto sharpness = [&](double across, double down) {
        const double pixel = std::abs(across) / view_.scale.x + std::abs(down) / view_.scale.y;
        return static_cast<float>(std::max(placement.scale / pixel, 1.0));
    };
    const Texels source{
        atlas.row<Pixel>(static_cast<int>(texels.low.y)) + static_cast<int>(texels.low.x),
        atlas.size().width,
        static_cast<float>(size.x),
        static_cast<float>(size.y),
        sharpness(along.x, along.y),
        sharpness(along.y, along.x)};
    const Tint tint = tint_of(ink.color);
    coverage_.add(triangles);
    coverage_.drain([&](const geom::Span& span) {
        shade_sprite(walk_of(view_, span.start, placement.position, along, placement.scale), source,
                     tint, span.length, colors_.data());
        raster_.blend(span, colors_.data());
    });
}

}  // namespace retrofx::effects
