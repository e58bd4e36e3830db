#include "gif/quantize.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>

namespace retrofx::gif {
namespace {

constexpr Cells kCells{6};
constexpr int kRefinements = 2;

/// Below 1, so that a small bright sprite keeps its colours against a large backdrop.
constexpr double kAreaExponent = 0.7;

struct Sample {
    Pixel color;
    double weight;
};

class Mean {
public:
    void add(Pixel color, double weight) {
        for (int index = 0; index < 3; ++index) sums_[index] += weight * channel(color, index);
        weight_ += weight;
    }

    double weight() const { return weight_; }

    Pixel color() const {
        Pixel color = kBlack;
        for (int index = 0; index < 3; ++index) {
            color |= static_cast<Pixel>(std::lround(sums_[index] / weight_)) << (8 * index);
        }
        return color;
    }

private:
    std::array<double, 3> sums_{};
    double weight_ = 0;
};

std::vector<Sample> histogram(const Image& picture) {
    std::vector<std::uint32_t> places(kCells.count());  // Into `means`, from 1.
    std::vector<Mean> means;
    for (const Pixel pixel : pixels_of(picture)) {
        if (one_bit_alpha(pixel) == kClear) continue;
        std::uint32_t& place = places[kCells.of(pixel)];
        if (place == 0) {
            means.emplace_back();
            place = static_cast<std::uint32_t>(means.size());
        }
        means[place - 1].add(pixel, 1);
    }
    std::vector<Sample> samples;
    samples.reserve(means.size());
    for (const Mean& mean : means) {
        samples.push_back({mean.color(), std::pow(mean.weight(), kAreaExponent)});
    }
    return samples;
}

/// Samples that one colour stands for.
struct Box {
    explicit Box(std::span<Sample> members) : samples(members) {
        Mean mean;
        for (const Sample& sample : samples) mean.add(sample.color, sample.weight);
        center = mean.color();
        double farthest = -1;
        for (const Sample& sample : samples) {
            const double share = sample.weight * distance(sample.color, center);
            error += share;
            if (share > farthest) {
                farthest = share;
                outlier = sample.color;
            }
        }
    }

    /// Cuts through the centre, across the direction in which the samples spread most.
    std::array<std::span<Sample>, 2> halves() const {
        const auto beyond = std::ranges::partition(
            samples, [&](const Sample& sample) { return dot(center, outlier, sample.color) <= 0; });
        const std::size_t count = std::clamp<std::size_t>(beyond.size(), 1, samples.size() - 1);
        return {samples.first(samples.size() - count), samples.last(count)};
    }

    std::span<Sample> samples;
    Pixel center = kBlack;
    Pixel outlier = kBlack;  ///< The sample that adds most to the error.
    double error = 0;
};

/// A round of k-means: each colour moves to the mean of the samples nearest to it.
void refine(std::vector<Pixel>& colors, std::span<const Sample> samples) {
    std::vector<Mean> means(colors.size());
    for (const Sample& sample : samples) {
        means[nearest(colors, sample.color)].add(sample.color, sample.weight);
    }
    for (std::size_t index = 0; index < colors.size(); ++index) {
        if (means[index].weight() > 0) colors[index] = means[index].color();
    }
}

}  // namespace

std::optional<std::vector<Pixel>> exact_colors(const Image& picture, std::size_t most) {
    std::vector<Pixel> colors;
    Pixel previous = kClear;
    for (const Pixel pixel : pixels_of(picture)) {
        const Pixel color = one_bit_alpha(pixel);
        if (color == previous || color == kClear) continue;
        previous = color;
        const auto place = std::ranges::lower_bound(colors, color);
        if (place != colors.end() && *place == color) continue;
        if (colors.size() == most) return std::nullopt;
        colors.insert(place, color);
    }
    return colors;
}

std::vector<Pixel> fit_colors(const Image& picture, std::size_t most) {
    std::vector<Sample> samples = histogram(picture);
    std::vector<Box> boxes{Box(samples)};
    while (boxes.size() < most) {
        Box& worst = *std::ranges::max_element(boxes, {}, &Box::error);
        if (worst.error == 0) break;
        const auto [first, second] = worst.halves();
        worst = Box(first);
        boxes.emplace_back(second);
    }
    std::vector<Pixel> colors(boxes.size());
    std::ranges::transform(boxes, colors.begin(), &Box::center);
    for (int round = 0; round < kRefinements; ++round) refine(colors, samples);
    return colors;
}

std::size_t nearest(std::span<const Pixel> colors, Pixel color) {
    // The index rides in the low byte, which leaves a plain minimum that the compiler vectorises.
    int least = INT_MAX;
    for (int index = 0; index < std::ssize(colors); ++index) {
        least = std::min(least, distance(color, colors[index]) * 256 + index);
    }
    return least % 256;
}

}  // namespace retrofx::gif
