#include "scene/picture.h"

#include <cmath>
#include <utility>
#include <variant>

#include "graph/loops.h"

namespace retrofx::scene {
namespace {

using graph::Access;
using graph::Graph;
using graph::ImageId;
using graph::Stage;
using graph::Type;

constexpr double kMaxTapsInOnePass = 25;

/// The format for a lossless copy of an image's pixels, which may be data that needs all its bits.
PixelFormat exact_format(const Graph& graph, ImageId image) {
    return graph[image].format == PixelFormat::Rgba16 ? PixelFormat::Rgba16 : PixelFormat::Rgba8;
}

ImageId add(Graph& graph, std::string label, ImageId like, Size size, Stage stage,
            PixelFormat format = PixelFormat::Rgba8) {
    stage.stays_in_range = true;
    return graph.add({.label = std::move(label),
                      .size = size,
                      .alpha_mode = graph[like].alpha_mode,
                      .format = format,
                      .work = std::move(stage)});
}

/// The maximum number of source pixels that one destination pixel overlaps.
double taps(int from, int to) {
    const int whole = from / to;
    return from % to == 0 ? whole : whole + 2;
}

ImageId shrink(Graph& graph, ImageId image, Size size) {
    const Size from = graph[image].size;
    if (from == size) return image;
    const auto* feed = std::get_if<graph::Feed>(&graph[image].work);
    if (feed != nullptr && feed->footage && feed->footage->size == from) {
        graph::Node copy = graph[image];
        copy.size = size;
        copy.work = graph::Feed::of(feed->footage, size);
        return graph.add(std::move(copy));
    }
    const Vec2 reach{taps(from.width, size.width), taps(from.height, size.height)};
    if (reach.x * reach.y > kMaxTapsInOnePass && reach.x > 1 && reach.y > 1) {
        return shrink(graph, shrink(graph, image, {from.width, size.height}), size);
    }
    return add(graph, "shrink", image, size,
               {.shader = "core/shrink.glsl",
                .inputs = {{"input", image, Access::Texture}},
                .uniforms = {{"taps", Type::Vec2, reach},
                             graph::loop_iterations((reach.x + 2) * (reach.y + 1))},
                .texelwise = true});
}

ImageId enlarge(Graph& graph, ImageId image, Size size, Filter filter) {
    const Size from = graph[image].size;
    if (from == size) return image;
    const bool is_whole = size.width % from.width == 0 && size.height % from.height == 0;
    return add(graph, "enlarge", image, size,
               {.shader = "core/enlarge.glsl",
                .inputs = {{"input", image, Access::Texture}},
                .uniforms = {graph::flag("is_whole", is_whole),
                             graph::flag("is_nearest", filter == Filter::Nearest),
                             graph::flag("is_linear", filter == Filter::Linear)}});
}

}  // namespace

ImageId resample(Graph& graph, ImageId image, Size size, Filter filter) {
    return enlarge(graph, shrink(graph, image, smaller(graph[image].size, size)), size, filter);
}

ImageId sample_cells(Graph& graph, ImageId image, Size cells) {
    if (graph[image].size == cells) return image;
    return add(graph, "grid", image, cells,
               {.shader = "core/sample_cells.glsl",
                .inputs = {{"input", image, Access::Texture}},
                .texelwise = true},
               exact_format(graph, image));
}

ImageId place(Graph& graph, ImageId image, Size size, Offset offset) {
    const Size from = graph[image].size;
    if (from == size && offset == Offset{}) return image;
    const bool only_crops = offset.x <= 0 && offset.y <= 0 && offset.x + from.width >= size.width &&
                            offset.y + from.height >= size.height;
    return graph.add({
        .label = only_crops ? "crop" : "pad",
        .size = size,
        .alpha_mode = only_crops ? graph[image].alpha_mode : graph::AlphaMode::Transparent,
        .format = exact_format(graph, image),
        .work =
            Stage{.shader = "core/copy.glsl", .inputs = {{"input", image, Access::Pixel, offset}}},
    });
}

ImageId cross_fade(Graph& graph, ImageId from, ImageId to, const graph::Signal& share) {
    if (share.is_always(0) || from == to) return from;
    if (share.is_always(1)) return to;
    return graph.add({
        .label = "mix",
        .size = graph[to].size,
        .alpha_mode = combined(graph[from].alpha_mode, graph[to].alpha_mode),
        .work = Stage{.shader = "core/cross_fade.glsl",
                      .inputs = {{"from", from}, {"to", to}},
                      .uniforms = {{"share", Type::Float, share}}},
    });
}

ImageId over(Graph& graph, ImageId above, ImageId below) {
    return add(graph, "over", below, graph[below].size,
               {.shader = "core/over.glsl", .inputs = {{"above", above}, {"below", below}}});
}

Size scaled(Size size, Vec2 factor) {
    const auto side = [](double length) {
        return static_cast<int>(std::clamp(std::round(length), 1.0, 1e9));
    };
    return {side(size.width * factor.x), side(size.height * factor.y)};
}

}  // namespace retrofx::scene
