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

    /// Frames come in order. One that is like the last may be left out.
    void add(FrameIndex frame, const std::vector<Spot>& spots, const std::vector<Light>& lights);

    /// The frames that are over the threshold, in order.
    const std::vector<FrameRange>& found() const { return found_; }

private:
    /// A flash is two opposing changes, so this many are more than three.
    static constexpr int kTooManyChanges = 7;

    struct Extreme {
        float level = 0;
        Light light;
        Spot spot{};
    };

    /// Of a spot's pixels, by whether they change as its mean does.
    struct Shares {
        float with = 0;
        float against = 0;
    };

    struct Cell {
        Extreme valley;
        Extreme peak;
        int heading = 0;  ///< 1 after a change up, and -1 after one down.
        std::array<FrameIndex, kTooManyChanges> changes{};  ///< The latest, oldest first.
        float share = 0;                                    ///< Of the spot, in the last of them.
        bool was_opposed = false;  ///< Some pixel went against the last change.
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
