#pragma once

#include <array>
#include <optional>
#include <vector>

#include "render/flash/flash_samples.h"

namespace retrofx::render {

enum class FlashKind { General, Red };

/// A spot's mean colour, in linear light.
struct Light {
    float red = 0;
    float green = 0;
    float blue = 0;
};

Light light_of(const Spot& spot);

/// Applies one of the two thresholds of WCAG 2.3.1: more than three flashes in a second, over
/// more than a quarter of any field of view.
class FlashCounter {
public:
    FlashCounter(FlashKind kind, Rational fps);

    /// Frames must be added in order. A frame identical to the previous one may be skipped.
    void add(FrameIndex frame, const std::vector<Spot>& spots, const std::vector<Light>& lights);

    /// The frame ranges that exceed the threshold, in order.
    const std::vector<FrameRange>& found() const { return found_; }

private:
    /// A flash is a pair of opposing transitions, so seven transitions exceed three flashes.
    static constexpr int kTooManyChanges = 7;

    struct Extreme {
        float level = 0;
        Light light;
        Spot spot{};
    };

    /// The fractions of a spot's pixels that change with and against its mean.
    struct Shares {
        float with = 0;
        float against = 0;
    };

    struct Cell {
        Extreme valley;
        Extreme peak;
        int heading = 0;  ///< The last transition's direction: 1 for up, -1 for down.
        std::array<FrameIndex, kTooManyChanges> changes{};  ///< Recent transitions, oldest first.
        /// The net fraction of the spot's pixels that changed in the last transition.
        float share = 0;
        bool was_opposed = false;  ///< Whether any pixel changed against the last transition.
    };

    float level_of(Light light) const;
    bool is_change(Light valley, Light peak) const;
    Shares shares_between(const Spot& valley, const Spot& peak) const;
    bool follow(Cell& cell, FrameIndex frame, const Spot& spot, Light light) const;
    bool is_flashing(const Cell& cell) const;
    std::optional<FrameIndex> start_of_excess(FrameIndex frame) const;

    FlashKind kind_;
    double fps_;
    std::vector<Cell> cells_;
    std::vector<FrameRange> found_;
};

}  // namespace retrofx::render
