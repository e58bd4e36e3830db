#pragma once

#include <memory>
#include <string>
#include <vector>

#include "render/flash/flash_counter.h"

namespace retrofx::render {

struct FlashRules {
    Rational fps;
    bool repeats = false;  ///< The first frame follows the last.
    FrameIndex pause = 0;  ///< Frames between the two.
};

/// Looks for flashing that can cause seizures, by the thresholds of WCAG 2.3.1. It takes the
/// picture to fill the screen.
class FlashCheck {
public:
    FlashCheck(FlashRules rules, Size picture, FrameIndex first_frame);

    void add(const media::Frame& frame);

    /// After the last frame. There is one for each threshold that the clip passes.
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
    std::vector<Spots> opening_;  ///< The first second, if it plays again after the last.
};

}  // namespace retrofx::render
