#include "effects/sources/footage/frame_blender.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "media/color/frame_blend.h"

namespace retrofx::effects {
namespace {

/// Past this many, evenly spaced frames stand for their neighbours. It bounds the memory used.
constexpr FrameIndex kMaxBlendedFrames = 16;

/// Rounding errors must not bring in a neighbouring frame.
constexpr double kMinBlendWeight = 1e-4;

}  // namespace

FrameBlender::FrameBlender(ViewReader read, FrameView view, Playback playback, const Clock& clock,
                           bool is_opaque)
    : read_(std::move(read)),
      view_(std::move(view)),
      playback_(std::move(playback)),
      clock_(clock),
      is_opaque_(is_opaque) {}

ImagePtr FrameBlender::operator()(FrameIndex frame, Size size) {
    if (const Weights weights = weights_at(frame); weights != weights_) blend(weights);
    return smaller_.get(FrameView::of({{}, view_.size}).shrunk_to(size), blended_);
}

FrameBlender::Weights FrameBlender::weights_at(FrameIndex frame) const {
    const double played = clock_.footage_seconds_at(frame);
    const double fps = playback_.fps().value();
    const double from = fps * playback_.time_in_clip(played);
    const double until =
        std::max(fps * playback_.time_in_clip(played + 1 / clock_.fps.value()), from + 1);
    const FrameIndex last = frame_showing(playback_.clamped(until / fps), playback_.fps());
    const auto stride = static_cast<FrameIndex>(std::ceil((until - from) / kMaxBlendedFrames));

    Weights weights;
    for (auto index = static_cast<FrameIndex>(from); static_cast<double>(index) < until;
         index += stride) {
        const double shared = std::min(static_cast<double>(index + stride), until) -
                              std::max(static_cast<double>(index), from);
        if (shared > kMinBlendWeight) weights[std::min(index, last)] += shared / (until - from);
    }
    return weights;
}

void FrameBlender::blend(const Weights& weights) {
    std::vector<FrameIndex> order;
    for (const auto& [index, weight] : weights) order.push_back(index);
    // A bounce plays backwards, which the reader does fastest in that order.
    if (!weights_.empty() && order.front() < weights_.begin()->first) std::ranges::reverse(order);
    std::erase_if(frames_, [&](const auto& each) { return !weights.contains(each.first); });
    for (const FrameIndex index : order) {
        ImagePtr& image = frames_[index];
        if (!image) image = read_(playback_.clamped(seconds_at(index, playback_.fps())), view_);
    }

    weights_ = weights;
    std::vector<media::WeightedFrame> parts;
    for (const auto& [index, weight] : weights) parts.push_back({frames_.at(index), weight});
    blended_ = parts.size() == 1
                   ? parts.front().image
                   : std::make_shared<const Image>(media::blend_frames(parts, is_opaque_));
}

}  // namespace retrofx::effects
