#include "gif/encoder.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace retrofx::gif {
namespace {

/// Browsers play a shorter delay as a tenth of a second.
constexpr std::int64_t kLeastDelayCs = 2;
constexpr std::int64_t kLongestDelayCs = 65535;

std::int64_t rounded_cs(FrameIndex frames, Rational fps) {
    return (200 * frames * fps.den + fps.num) / (2 * fps.num);
}

/// Paints nothing, and only takes time.
Patch blank_patch(const std::vector<Pixel>& colors) {
    const std::vector<Pixel> usable = colors.size() < 256 ? colors : std::vector{kBlack};
    LzwWriter writer(index_bits(usable));
    writer.write(static_cast<Code>(usable.size()));
    return {{0, 0, 1, 1}, usable, writer.finish()};
}

}  // namespace

Encoder::Encoder(const Clip& clip, std::function<void(const Packet&)> deliver)
    : clip_(clip),
      deliver_(std::move(deliver)),
      end_cs_(std::max(rounded_cs(clip.frames, clip.fps), kLeastDelayCs)),
      window_(clip.size),
      painter_(clip.size, clip.opaque, clip.quality) {}

void Encoder::add(const ImagePtr& picture) {
    expect(picture->size() == clip_.size, "a frame of the output's size");
    if (next_frame_ == 0) starts_clear_ = std::ranges::any_of(pixels_of(*picture), is_clear);
    const std::int64_t start_cs = start_cs_of(next_frame_++);
    if (start_cs == start_cs_of(next_frame_) || start_cs + kLeastDelayCs > end_cs_) return;
    window_.push(picture, start_cs);
    if (window_.is_full()) code_next();
}

void Encoder::finish() {
    expect(next_frame_ == clip_.frames, "every frame of the clip");
    window_.lengthen_last(static_cast<float>(clip_.hold_seconds * clip_.fps.value()));
    while (!window_.frames().empty()) code_next();
    release_held(end_cs_ + std::llround(100 * clip_.hold_seconds));
}

/// Above 50 frames a second, each 20 ms shows the frame on screen as it begins. The others get the
/// same start as their successor.
std::int64_t Encoder::start_cs_of(FrameIndex frame) const {
    const auto [num, den] = clip_.fps;
    const std::int64_t ticks_per_second = 100 / kLeastDelayCs;
    if (num <= ticks_per_second * den) return rounded_cs(frame, clip_.fps);
    return (frame * ticks_per_second * den + num - 1) / num * kLeastDelayCs;
}

/// No patch can paint a pixel clear. Only the one before can, by taking its whole rectangle away.
Bounds Encoder::part_to_clear() const {
    const auto& frames = window_.frames();
    // Some players keep the screen when they start over.
    if (frames.size() == 1) return starts_clear_ ? Bounds::all_of(clip_.size) : Bounds();

    Bounds part;
    const Bounds& moved = frames[1].moved;
    for (int y = moved.top; y < moved.bottom && !clip_.opaque; ++y) {
        const auto* now = frames[0].picture->row<Pixel>(y);
        const auto* next = frames[1].picture->row<Pixel>(y);
        for (int x = moved.left; x < moved.right; ++x) {
            if (is_clear(next[x]) && !is_clear(now[x])) part.include(x, y);
        }
    }
    return part;
}

void Encoder::code_next() {
    std::optional<Patch> patch = painter_.paint(window_, part_to_clear());
    if (!patch && held_->clear_after) patch = blank_patch(painter_.header_colors());
    if (patch) {
        if (held_) release_held(window_.frames().front().start_cs);
        held_ = std::move(patch);
    }
    window_.pop();
}

void Encoder::release_held(std::int64_t end_cs) {
    // A longer hold than a frame can state is the same frame again.
    const bool clear_after = held_->clear_after;
    const std::vector<Pixel>& header_colors = painter_.header_colors();
    while (held_start_cs_ < end_cs) {
        const std::int64_t left_cs = end_cs - held_start_cs_;
        const bool last = left_cs <= kLongestDelayCs;
        Packet packet{.start_cs = held_start_cs_,
                      .delay_cs = last ? left_cs : kLongestDelayCs - kLeastDelayCs};
        held_->clear_after = clear_after && last;
        if (held_start_cs_ == 0) append_header(packet.bytes, clip_.size, header_colors);
        append_patch(packet.bytes, *held_, held_->colors != header_colors);
        deliver_(packet);
        held_start_cs_ += packet.delay_cs;
    }
}

}  // namespace retrofx::gif
