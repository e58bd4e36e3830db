#pragma once

#include <deque>
#include <vector>

#include "gif/bounds.h"
#include "gif/pixel.h"

namespace retrofx::gif {

/// The frames that wait to be coded. They tell how long each pixel of the first will stay.
class Lookahead {
public:
    struct Frame {
        ImagePtr picture;
        std::int64_t start_cs = 0;
        float length = 1;                     ///< In the clip's frames.
        Bounds moved;                         ///< Holds all that differs from the frame before.
        std::vector<std::uint8_t> has_moved;  ///< For each run of pixels.
    };

    explicit Lookahead(Size size);

    /// A picture that equals the last one makes that longer.
    void push(const ImagePtr& picture, std::int64_t start_cs);
    void lengthen_last(float frames) { frames_.back().length += frames; }
    void pop() { frames_.pop_front(); }

    const std::deque<Frame>& frames() const { return frames_; }
    bool is_full() const { return frames_.size() >= depth_; }

    /// For each pixel of the first frame: its mean colour for as long as it stays, weighted by that
    /// time. It has left once a change would add an error of about `patience`.
    std::vector<Weighted> goals_in(const Bounds& bounds, float patience) const;

private:
    std::size_t depth_;
    std::size_t runs_in_row_;
    std::deque<Frame> frames_;
};

}  // namespace retrofx::gif
