#pragma once

#include <cstddef>
#include <vector>

#include "gif/pixel.h"

namespace retrofx::gif {

/// Accumulates a weighted mean colour.
class Mean {
public:
    void add(Weighted sample) {
        sum_ += sample.color() * sample.weight();
        weight_ += sample.weight();
    }
    Weighted value() const { return {weight_ > 0 ? sum_ / weight_ : sum_, weight_}; }

private:
    Color sum_{};
    float weight_ = 0;
};

/// A colour histogram with a bounded number of bins. The bins get coarser when there are too many.
class Histogram {
public:
    Histogram();
    void add(Weighted sample);
    std::vector<Weighted> samples() const;

private:
    struct Slot {
        std::uint32_t cell = 0;
        std::uint32_t place = 0;  ///< One-based index into `means_`; 0 if the slot is empty.
    };

    int coarseness_ = 0;  ///< The number of low bits dropped from each channel.
    std::vector<Slot> slots_;
    std::vector<Mean> means_;
};

/// Builds a palette of up to `max` colours. Each colour saves an error of at least `min_gain`, or
/// fixes an error above kGlaringError.
std::vector<Pixel> fit_colors(std::vector<Weighted> samples, std::size_t max, float min_gain);

struct Misfit {
    float mean = 0;
    float worst = 0;
};

/// The mean and worst error of mapping each sample to the nearest of `colors`.
Misfit misfit(std::span<const Weighted> samples, std::span<const Pixel> colors);

}  // namespace retrofx::gif
