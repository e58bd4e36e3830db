#pragma once

#include <cstddef>
#include <vector>

#include "gif/dirty_rect.h"
#include "gif/pixel.h"

namespace retrofx::gif {

/// Accumulates a weighted mean colour.
class Mean {
public:
    /// The fourth lane of `color` must be 0, since that of the sum holds the weight.
    void add(Color color, float weight) { sum_ += (color + Color{0, 0, 0, 1}) * weight; }
    void add(Weighted sample) { add(sample.color(), sample.weight()); }
    Weighted value() const { return {sum_[3] > 0 ? sum_ / sum_[3] : sum_, sum_[3]}; }

private:
    Color sum_{};
};

/// A colour that stands for some pixels, with their total weight.
struct Sample : Weighted {
    float pixels = 0;
};

/// A few thousand samples of the pixels that are staler than `min_staleness`, or glaring. Every
/// rare colour is among them, and a common one is sampled finely enough to follow a gradient.
std::vector<Sample> samples_to_paint(const DirtyRect& area, float min_staleness);

/// Builds a palette of up to `max` colours. Each colour saves more error than lambda times the
/// bits that it costs, or fixes an error above kGlaringError.
std::vector<Pixel> fit_colors(std::vector<Sample> samples, std::size_t max, float lambda);

struct Misfit {
    float mean = 0;
    float worst = 0;
};

/// The mean and worst error of mapping each sample to the nearest of `colors`.
Misfit misfit(std::span<const Sample> samples, std::span<const Pixel> colors);

}  // namespace retrofx::gif
