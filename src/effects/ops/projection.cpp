#include "effects/ops/projection.h"

#include <algorithm>
#include <cmath>

namespace retrofx::effects {
namespace {

using graph::Access;
using graph::ImageId;
using graph::Signal;
using graph::Type;
using Corners = std::array<Vec2, 4>;
using Row = std::array<double, 3>;

constexpr double kMaxShrinkForOneRead = 1.5;
constexpr double kMaxTaps = 3;

Corners corners_at(const Quad& quad, FrameIndex frame) {
    return {quad[0].point_at(frame), quad[1].point_at(frame), quad[2].point_at(frame),
            quad[3].point_at(frame)};
}

bool is_convex(const Corners& corners) {
    int turns = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 next = corners[(i + 1) % 4];
        const double turn = cross(next - corners[i], corners[(i + 2) % 4] - next);
        turns += turn > 1e-9 ? 1 : turn < -1e-9 ? -1 : 0;
    }
    return std::abs(turns) == 4;
}

Row cross3(const Row& a, const Row& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// The inverse homography's rows. It maps (x, y, 1) to the picture's (u w, v w, w), with w > 0.
std::array<Row, 3> inverse_mapping(const Corners& corners) {
    if (!is_convex(corners)) return {{{0, 0, -1}, {0, 0, -1}, {0, 0, 1}}};

    const auto [origin, right, far, down] = corners;
    const Vec2 skew = origin - right + far - down;
    const double area = cross(right - far, down - far);
    const double g = cross(skew, down - far) / area;
    const double h = cross(right - far, skew) / area;
    const Vec2 u = right * (1 + g) - origin;
    const Vec2 v = down * (1 + h) - origin;

    const std::array<Row, 3> columns{{{u.x, u.y, g}, {v.x, v.y, h}, {origin.x, origin.y, 1}}};
    std::array<Row, 3> rows{cross3(columns[1], columns[2]), cross3(columns[2], columns[0]),
                            cross3(columns[0], columns[1])};
    const double determinant = rows[2][0] * origin.x + rows[2][1] * origin.y + rows[2][2];
    for (Row& row : rows) {
        for (double& each : row) each /= determinant;
    }
    return rows;
}

Signal mapping_row(const Quad& quad, Offset corner, std::size_t index) {
    const Vec2 shift{static_cast<double>(corner.x), static_cast<double>(corner.y)};
    return derive(
        [=](Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
            const Row row = inverse_mapping({a - shift, b - shift, c - shift, d - shift})[index];
            return Vec4{row[0], row[1], row[2], 0};
        },
        quad[0], quad[1], quad[2], quad[3]);
}

/// A static quad needs only one frame checked.
FrameRange frames_to_survey(const Quad& quad, FrameRange frames) {
    return std::ranges::any_of(quad, &Signal::is_animated)
               ? frames
               : FrameRange{frames.begin, frames.begin + 1};
}

/// The largest downscale factor over the quad, in image pixels per target pixel.
double shrinkage(const Corners& c, Size image) {
    const double across = std::min(length(c[1] - c[0]), length(c[2] - c[3]));
    const double down = std::min(length(c[3] - c[0]), length(c[2] - c[1]));
    return std::max(image.width / std::max(across, 1.0), image.height / std::max(down, 1.0));
}

}  // namespace

bool is_convex(const Quad& quad, FrameIndex frame) {
    return is_convex(corners_at(quad, frame));
}

Projection::Projection(Quad quad, Size target, FrameRange frames)
    : quad_(std::move(quad)), target_(target), frames_(frames) {
    Vec2 low = to_vec2(target);
    Vec2 high;
    const FrameRange surveyed = frames_to_survey(quad_, frames);
    for (FrameIndex frame = surveyed.begin; frame < surveyed.end; ++frame) {
        const Corners c = corners_at(quad_, frame);
        const Vec2 sides{std::max(length(c[1] - c[0]), length(c[2] - c[3])),
                         std::max(length(c[3] - c[0]), length(c[2] - c[1]))};
        largest_ = larger(largest_, scaled({1, 1}, sides));
        for (const Vec2 corner : c) {
            low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
            high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
        }
    }

    const auto within = [](double at, int side) {
        return static_cast<int>(std::clamp(at, 0.0, static_cast<double>(side)));
    };
    corner_ = {within(low.x - 1, target.width), within(low.y - 1, target.height)};
    box_ = {within(high.x + 2, target.width) - corner_.x,
            within(high.y + 2, target.height) - corner_.y};
}

Placed Projection::draw(graph::Graph& graph, const Picture& picture) const {
    return {draw_box(graph, picture, corner_, box_), corner_};
}

ImageId Projection::fill(graph::Graph& graph, const Picture& picture) const {
    return draw_box(graph, picture, {}, target_);
}

ImageId Projection::draw_box(graph::Graph& graph, const Picture& picture, Offset corner,
                             Size box) const {
    const Size size = smaller(graph[picture.image].size, picture.output);
    const ImageId image = resample(graph, picture.image, size, picture.filter);
    const auto add = [&](Access access, double taps) {
        graph::Stage stage{
            .shader = access == Access::Warp ? "core/project.glsl" : "core/project_filtered.glsl",
            .inputs = {{"input", image, access}},
            .uniforms = {{"to_u", Type::Vec3, mapping_row(quad_, corner, 0)},
                         {"to_v", Type::Vec3, mapping_row(quad_, corner, 1)},
                         {"to_w", Type::Vec3, mapping_row(quad_, corner, 2)},
                         {"taps", Type::Int, taps},
                         graph::flag("is_nearest", picture.filter == Filter::Nearest),
                         graph::flag("is_linear", picture.filter == Filter::Linear)},
            .stays_in_range = true};
        return graph.add({.label = "project", .size = box, .work = std::move(stage)});
    };

    // Only frames in which the picture is downscaled use the extra taps.
    FrameRange shrunk;
    double max = 0;
    const FrameRange surveyed = frames_to_survey(quad_, frames_);
    for (FrameIndex frame = surveyed.begin; frame < surveyed.end; ++frame) {
        const double factor = shrinkage(corners_at(quad_, frame), size);
        if (factor > kMaxShrinkForOneRead) shrunk = hull(shrunk, {frame, frame + 1});
        max = std::max(max, factor);
    }
    const double taps = std::min(std::ceil(max / kMaxShrinkForOneRead), kMaxTaps);
    if (shrunk == surveyed) return add(Access::Texture, taps);

    // A full-size picture may have fine lines, which avoid moire only if the warp is fused.
    const bool fuses = size == picture.output && picture.filter != Filter::Nearest;
    const ImageId plain = add(fuses ? Access::Warp : Access::Texture, 1);
    return shrunk.empty() ? plain : graph.add_switch(shrunk, add(Access::Texture, taps), plain);
}

}  // namespace retrofx::effects
