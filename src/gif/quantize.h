#pragma once

#include <cstddef>
#include <vector>

#include "gif/pixel.h"

namespace retrofx::gif {

/// Sums of colours, which give their weighted mean.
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

/// Gathers colours into a bounded number of samples, in cells that are as fine as that allows.
class Histogram {
public:
    Histogram();
    void add(Weighted sample);
    std::vector<Weighted> samples() const;

private:
    struct Slot {
        std::uint32_t cell = 0;
        std::uint32_t place = 0;  ///< In `means_`, from 1.
    };

    int coarseness_ = 0;  ///< Low bits left out of each channel.
    std::vector<Slot> slots_;
    std::vector<Mean> means_;
};

/// Up to `most` colours that stand for the samples. Each saves an error of at least `min_gain`,
/// or a glaring one.
std::vector<Pixel> fit_colors(std::vector<Weighted> samples, std::size_t max, float min_gain);

struct Misfit {
    float mean = 0;
    float worst = 0;
};

/// The error of showing each sample in the nearest of `colors`.
Misfit misfit(std::span<const Weighted> samples, std::span<const Pixel> colors);

}  // namespace retrofx::gif
