#include "gif/encoder.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace retrofx::gif {
namespace {

/// Browsers play a shorter delay as a tenth of a second.
constexpr std::int64_t kLeastDelayCs = 2;
constexpr std::int64_t kLongestDelayCs = 65535;

/// A dithered pixel is left alone until the picture has moved this far from it: two levels of
/// grey, which is the noise of compressed footage.
constexpr int kUnnoticedChange = 40;

/// New colours repaint a still pixel only if they come this much closer to it.
constexpr int kWorthRepainting = 500;

std::int64_t rounded_cs(FrameIndex frames, Rational fps) {
    return (200 * frames * fps.den + fps.num) / (2 * fps.num);
}

}  // namespace

Encoder::Encoder(const Clip& clip, std::function<void(const Packet&)> deliver)
    : clip_(clip),
      deliver_(std::move(deliver)),
      end_cs_(std::max(rounded_cs(clip.frames, clip.fps), kLeastDelayCs)),
      palette_(clip.opaque),
      screen_(clip.size.area(), kClear),
      wanted_(screen_) {}

void Encoder::add(const ImagePtr& picture) {
    expect(picture->size() == clip_.size, "a frame of the output's size");
    const std::int64_t start_cs = start_cs_of(next_frame_++);
    const bool dropped = start_cs == start_cs_of(next_frame_) || start_cs + kLeastDelayCs > end_cs_;
    if (dropped || picture == latest_) return;
    latest_ = picture;

    if (held_ && !clip_.opaque) clear_for(*picture);
    Patch patch = paint(*picture);
    if (!held_) {
        patch.bounds = {0, 0, clip_.size.width, clip_.size.height};
        header_colors_ = patch.colors;
        starts_clear_ = std::ranges::find(screen_, kClear) != screen_.end();
    } else if (patch.bounds.empty() && !held_->clear_after) {
        return;
    } else {
        release_held(start_cs);
    }
    if (patch.bounds.empty()) patch.bounds.include(0, 0);
    held_ = std::move(patch);
}

void Encoder::finish() {
    expect(next_frame_ == clip_.frames, "every frame of the clip");
    if (starts_clear_) {
        // Some players keep the screen when they start over.
        held_->bounds = {0, 0, clip_.size.width, clip_.size.height};
        held_->clear_after = true;
    }
    release_held(end_cs_);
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
void Encoder::clear_for(const Image& picture) {
    const std::span<const Pixel> pixels = pixels_of(picture);
    std::size_t at = 0;
    for (int y = 0; y < clip_.size.height; ++y) {
        for (int x = 0; x < clip_.size.width; ++x, ++at) {
            if (one_bit_alpha(pixels[at]) != kClear || screen_[at] == kClear) continue;
            held_->bounds.include(x, y);
            held_->clear_after = true;
        }
    }
    if (!held_->clear_after) return;
    const auto [left, top, right, bottom] = held_->bounds;
    for (std::ptrdiff_t y = top; y < bottom; ++y) {
        std::fill_n(screen_.begin() + y * clip_.size.width + left, right - left, kClear);
    }
}

Patch Encoder::paint(const Image& picture) {
    const bool new_colors = palette_.adapt_to(picture);
    const bool exact = palette_.exact();
    const bool can_skip = palette_.colors().size() < 256;
    const std::span<const Pixel> pixels = pixels_of(picture);
    Patch patch{.colors = palette_.colors()};
    patch.indices.assign(pixels.size(), static_cast<std::uint8_t>(patch.colors.size()));

    std::size_t at = 0;
    for (int y = 0; y < clip_.size.height; ++y) {
        for (int x = 0; x < clip_.size.width; ++x, ++at) {
            const Pixel color = one_bit_alpha(pixels[at]);
            const Pixel shown = screen_[at];
            if (color == kClear || (color == shown && can_skip)) continue;
            const bool still =
                !exact && shown != kClear && distance(color, wanted_[at]) <= kUnnoticedChange;
            if (still && !new_colors) continue;

            const std::uint8_t index = palette_.index_of(color, x, y);
            const Pixel painted = patch.colors[index];
            if (still && distance(color, shown) < distance(color, painted) + kWorthRepainting)
                continue;
            wanted_[at] = color;
            if (painted != shown || !can_skip) patch.indices[at] = index;
            if (painted != shown) patch.bounds.include(x, y);
            screen_[at] = painted;
        }
    }
    return patch;
}

void Encoder::release_held(std::int64_t end_cs) {
    // A longer hold than a frame can state is the same frame again.
    const bool clear_after = held_->clear_after;
    while (held_start_cs_ < end_cs) {
        const std::int64_t left_cs = end_cs - held_start_cs_;
        const bool last = left_cs <= kLongestDelayCs;
        Packet packet{.start_cs = held_start_cs_,
                      .delay_cs = last ? left_cs : kLongestDelayCs - kLeastDelayCs};
        held_->clear_after = clear_after && last;
        if (held_start_cs_ == 0) append_header(packet.bytes, clip_.size, header_colors_);
        append_patch(packet.bytes, *held_, clip_.size, held_->colors != header_colors_);
        deliver_(packet);
        held_start_cs_ += packet.delay_cs;
    }
}

}  // namespace retrofx::gif
