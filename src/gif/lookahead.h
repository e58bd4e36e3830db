#pragma once

#include <deque>
#include <vector>

#include "gif/bounds.h"
#include "gif/pixel.h"

namespace retrofx::gif {

/// The queue of frames waiting to be coded. It predicts how long each pixel of the first frame
/// stays unchanged.
class Lookahead {
public:
    struct Frame {
        ImagePtr image;
        std::int64_t start_cs = 0;
        float length = 1;                     ///< Duration, in input frames.
        Bounds moved;                         ///< Bounds of the changes from the previous frame.
        std::vector<std::uint8_t> has_moved;  ///< One flag per run of pixels.
    };

    explicit Lookahead(Size size);

    /// A frame identical to the previous one only extends that frame's duration.
    void push(const ImagePtr& image, std::int64_t start_cs);
    void lengthen_last(float frames) { frames_.back().length += frames; }
    void pop() { frames_.pop_front(); }

    const std::deque<Frame>& frames() const { return frames_; }
    bool is_full() const { return frames_.size() >= depth_; }

    /// The target colour of each pixel of the first frame: its mean over its expected lifetime,
    /// weighted by that lifetime and by masking. The lifetime ends when a change adds an error of
    /// about `patience`.
    void find_goals_in(const Bounds& bounds, float patience, std::span<Weighted> goals) const;

private:
    std::size_t depth_;
    std::size_t runs_in_row_;
    std::deque<Frame> frames_;
};

}  // namespace retrofx::gif
