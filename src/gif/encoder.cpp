#include "gif/encoder.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace retrofx::gif {
namespace {

constexpr std::int64_t kLongestDelayCs = 65535;

std::int64_t rounded_cs(FrameIndex frames, Rational fps) {
    return (200 * frames * fps.den + fps.num) / (2 * fps.num);
}

}  // namespace

Encoder::Encoder(const Clip& clip, std::function<void(const Packet&)> deliver)
    : clip_(clip),
      deliver_(std::move(deliver)),
      end_cs_(clip.schedule
                  ? clip.schedule->end()
                  : std::max<std::int64_t>(rounded_cs(clip.frames, clip.fps), kMinDelayCs)),
      window_(clip.size),
      coder_(clip.size, clip.opaque, clip.quality) {
    for (FrameIndex frame = clip.frames - 1; frame > 0 && last_start_cs_ == 0; --frame) {
        if (start_cs_of(frame) + kMinDelayCs <= end_cs_) last_start_cs_ = start_cs_of(frame);
    }
}

void Encoder::add(const ImagePtr& image) {
    expect(image->size() == clip_.size, "a frame of the output's size");
    if (next_frame_ == 0)
        starts_transparent_ = std::ranges::any_of(pixels_of(*image), is_transparent);
    const std::optional<std::int64_t> start_cs = next_start_cs();
    if (!start_cs) return;
    window_.push(image, *start_cs);
    if (window_.is_full()) code_next();
}

/// The next frame's start time, or nullopt if the frame is dropped.
std::optional<std::int64_t> Encoder::next_start_cs() {
    const std::int64_t start_cs = start_cs_of(next_frame_++);
    if (clip_.schedule) return clip_.schedule->next_start();
    // The last frame is never dropped, since it may stay on screen.
    const bool is_dropped = start_cs == start_cs_of(next_frame_) || start_cs >= last_start_cs_;
    if (is_dropped && next_frame_ < clip_.frames) return std::nullopt;
    return std::min(start_cs, last_start_cs_);
}

void Encoder::finish() {
    expect(next_frame_ == clip_.frames, "every frame of the clip");
    window_.lengthen_last(static_cast<float>(clip_.hold_seconds * clip_.fps.value()));
    while (!window_.frames().empty()) code_next();
    release_held(end_cs_ + std::llround(100 * clip_.hold_seconds));
}

/// Above 50 fps, each 20 ms slot shows the frame that is current when it begins. A dropped frame
/// gets the same start time as its successor.
std::int64_t Encoder::start_cs_of(FrameIndex frame) const {
    const auto [num, den] = clip_.fps;
    const std::int64_t ticks_per_second = 100 / kMinDelayCs;
    if (num <= ticks_per_second * den) return rounded_cs(frame, clip_.fps);
    return (frame * ticks_per_second * den + num - 1) / num * kMinDelayCs;
}

/// The pixels that turn transparent in the next frame. A patch cannot paint transparency, so the
/// previous patch must cover them and be disposed to background.
Bounds Encoder::part_to_clear() const {
    const auto& frames = window_.frames();
    // Some players do not clear the screen when they loop.
    if (frames.size() == 1) return starts_transparent_ ? Bounds::all_of(clip_.size) : Bounds();

    Bounds part;
    const Bounds& moved = frames[1].moved;
    for (int y = moved.top; y < moved.bottom && !clip_.opaque; ++y) {
        const auto* now = frames[0].image->row<Pixel>(y);
        const auto* next = frames[1].image->row<Pixel>(y);
        for (int x = moved.left; x < moved.right; ++x) {
            if (is_transparent(next[x]) && !is_transparent(now[x])) part.include(x, y);
        }
    }
    return part;
}

/// Whether a separate blank patch should do the clearing, in the frame's last 20 ms. Disposing a
/// large patch would also erase static content, which every later frame would then repaint.
bool Encoder::clears_apart() const {
    if (clip_.schedule) return false;  // It would split one of the input's frame delays.
    const auto& frames = window_.frames();
    if (frames.size() == 1 ||
        frames[1].start_cs - frames[0].start_cs < std::int64_t{2} * kMinDelayCs) {
        return false;
    }
    Bounds to_paint = coder_.wiped();
    to_paint.include(frames[0].moved);
    return to_paint.area() > 4 * frames[1].moved.area();
}

void Encoder::code_next() {
    const auto& frames = window_.frames();
    const Bounds to_clear = part_to_clear();
    const bool apart = !to_clear.empty() && clears_apart();
    std::optional<Patch> patch = coder_.paint(window_, apart ? Bounds() : to_clear);
    if (!patch && held_ && held_->clear_after) patch = coder_.blank({0, 0, 1, 1}, false);
    if (patch) hold(std::move(*patch), frames[0].start_cs);
    if (apart) hold(coder_.blank(to_clear, true), frames[1].start_cs - kMinDelayCs);
    window_.pop();
}

void Encoder::hold(Patch patch, std::int64_t start_cs) {
    release_held(start_cs);
    held_ = std::move(patch);
}

void Encoder::release_held(std::int64_t end_cs) {
    if (!held_) return;
    // A delay too long for GIF's 16-bit field is written as repeats of the frame.
    const bool clear_after = held_->clear_after;
    const std::vector<Pixel>& header_colors = coder_.header_colors();
    while (held_start_cs_ < end_cs) {
        const std::int64_t left_cs = end_cs - held_start_cs_;
        const bool last = left_cs <= kLongestDelayCs;
        Packet packet{.start_cs = held_start_cs_,
                      .delay_cs = last ? left_cs : kLongestDelayCs - kMinDelayCs};
        held_->clear_after = clear_after && last;
        if (held_start_cs_ == 0) append_header(packet.bytes, clip_.size, header_colors);
        append_patch(packet.bytes, *held_, held_->colors != header_colors);
        deliver_(packet);
        held_start_cs_ += packet.delay_cs;
    }
}

}  // namespace retrofx::gif
