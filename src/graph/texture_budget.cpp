#include "graph/texture_budget.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/interrupt.h"

namespace retrofx::graph {
namespace {

constexpr std::int64_t kMaxPixels = std::int64_t{32} * 8192 * 8192;

}  // namespace

void check_texture_budget(const LiveGraph& live, const Fusion& fusion) {
    std::int64_t pixels = 0;
    for (const auto& [image, domain] : fusion.stored()) pixels += live[image].node->size.area();
    if (pixels <= kMaxPixels) return;
    throw InputError(fmt::format(
        "the passes of one frame hold {} million pixels, and the limit is {} million; use a "
        "smaller size, or fewer effects and layers at once",
        pixels / 1'000'000, kMaxPixels / 1'000'000));
}

void check_texture_budget(const Graph& graph, ImageId picture, FrameRange frames) {
    // Fast path: most graphs fit even if every image is stored.
    std::int64_t pixels = 0;
    for (std::size_t id = 0; id <= static_cast<std::size_t>(picture); ++id) {
        pixels += graph[static_cast<ImageId>(id)].size.area();
    }
    for (FrameIndex frame = frames.begin; pixels > kMaxPixels && frame < frames.end;) {
        stop_if_interrupted();
        const LiveGraph live(graph, {picture}, frame);
        check_texture_budget(live, Fusion(live, Fusing::On));
        frame = live.span.end;
    }
}

}  // namespace retrofx::graph
