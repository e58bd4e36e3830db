#pragma once

#include <memory>
#include <string>
#include <vector>

#include "render/flash/flash_counter.h"

namespace retrofx::render {

struct FlashRules {
    Rational fps;
    bool repeats = false;  ///< Whether the output loops.
    FrameIndex pause = 0;  ///< The extra frames of delay between loops.
};

/// Detects flashing that can cause seizures, by the thresholds of WCAG 2.3.1. It assumes that the
/// image fills the screen.
class FlashCheck {
public:
    FlashCheck(FlashRules rules, Size picture, FrameIndex first_frame);

    void add(const media::Frame& frame);

    /// Call after the last frame. Returns one warning for each threshold that the clip exceeds.
    std::vector<std::string> warnings();

private:
    using Spots = std::shared_ptr<const std::vector<Spot>>;

    void count(const Spots& spots);

    FlashRules rules_;
    FlashSampler sampler_;
    FlashCounter general_;
    FlashCounter red_;
    FrameIndex first_;
    FrameIndex next_;
    media::Frame last_frame_;
    Spots last_spots_;
    std::vector<Spots> opening_;  ///< A loop's first second, to replay after the last frame.
};

}  // namespace retrofx::render
