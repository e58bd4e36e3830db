#include "gif/quantize.h"

#include <array>
#include <utility>

#include "gif/color_table.h"

namespace retrofx::gif {
namespace {

constexpr int kRefinements = 2;
constexpr std::size_t kMaxSamples = 12000;
constexpr unsigned kSlotBits = 15;

/// A cluster of samples that one palette colour represents.
struct Box {
    explicit Box(std::span<Weighted> members) : samples(members) {
        Mean mean;
        for (const Weighted& sample : samples) mean.add(sample);
        center = mean.value().color();

        std::array<Color, 3> covariance{};
        for (const Weighted& sample : samples) {
            const Color offset = sample.color() - center;
            for (int row = 0; row < 3; ++row) {
                covariance[row] += offset * (offset[row] * sample.weight());
            }
        }
        axis = std::ranges::max(covariance, {}, squared);
        for (int round = 0; round < 3 && samples.size() > 1 && squared(axis) > 0; ++round) {
            axis /= std::sqrt(squared(axis));
            axis = covariance[0] * axis[0] + covariance[1] * axis[1] + covariance[2] * axis[2];
            spread = std::sqrt(squared(axis));
        }
    }

    std::array<std::span<Weighted>, 2> halves() const {
        const auto beyond = std::ranges::partition(
            samples, [&](const Weighted& each) { return dot(each.color() - center, axis) <= 0; });
        const std::size_t count = std::clamp<std::size_t>(beyond.size(), 1, samples.size() - 1);
        return {samples.first(samples.size() - count), samples.last(count)};
    }

    std::span<Weighted> samples;
    Color center{};
    Color axis{};      ///< The principal axis of the samples.
    float spread = 0;  ///< The squared error along the axis, most of which a split removes.
};

/// One k-means iteration: each colour moves to the mean of the samples nearest to it.
void refine(std::vector<Pixel>& colors, std::span<const Weighted> samples) {
    const ColorTable table(colors);
    ColorTable::Errors errors;
    std::vector<Mean> means(colors.size());
    for (const Weighted& sample : samples) means[table.compare(sample.color(), errors)].add(sample);
    for (std::size_t index = 0; index < colors.size(); ++index) {
        const Weighted mean = means[index].value();
        if (mean.weight() > 0) colors[index] = pixel_of(mean.color());
    }
}

/// Rare colours, such as a spark's, save too little error to get a cluster. This adds each one
/// whose error exceeds kGlaringError, replacing the last fitted colours if the palette is full.
void add_outliers(std::vector<Pixel>& colors, std::span<const Weighted> samples, std::size_t max) {
    ColorTable table(colors);
    ColorTable::Errors errors;
    std::size_t fitted = colors.size();
    const std::size_t min_fitted = max - max / 8;
    for (const Weighted& sample : samples) {
        if (errors[table.compare(sample.color(), errors)] <= kGlaringError) continue;
        if (colors.size() < max) {
            colors.push_back(pixel_of(sample.color()));
        } else if (fitted > min_fitted) {
            colors[--fitted] = pixel_of(sample.color());
        } else {
            return;
        }
        table = ColorTable(colors);
    }
}

}  // namespace

Histogram::Histogram() : slots_(std::size_t{1} << kSlotBits) {}

void Histogram::add(Weighted sample) {
    const auto part = [&](int index) {
        return static_cast<std::uint32_t>(static_cast<int>(sample.color()[index])) >> coarseness_;
    };
    const std::uint32_t cell = part(0) | part(1) << 8U | part(2) << 16U;
    std::size_t slot = cell * 2654435761U >> (32 - kSlotBits);
    while (slots_[slot].place != 0 && slots_[slot].cell != cell) {
        slot = (slot + 1) % (1U << kSlotBits);
    }
    if (slots_[slot].place == 0) {
        means_.emplace_back();
        slots_[slot] = {cell, static_cast<std::uint32_t>(means_.size())};
    }
    means_[slots_[slot].place - 1].add(sample);
    if (means_.size() <= kMaxSamples) return;

    ++coarseness_;
    std::ranges::fill(slots_, Slot{});
    for (const Mean& mean : std::exchange(means_, {})) add(mean.value());
}

std::vector<Weighted> Histogram::samples() const {
    std::vector<Weighted> samples(means_.size());
    std::ranges::transform(means_, samples.begin(), &Mean::value);
    return samples;
}

std::vector<Pixel> fit_colors(std::vector<Weighted> samples, std::size_t max, float min_gain) {
    std::vector<Box> boxes{Box(samples)};
    while (boxes.size() < max) {
        Box& widest = *std::ranges::max_element(boxes, {}, &Box::spread);
        if (widest.spread <= min_gain) break;
        const auto [first, second] = widest.halves();
        widest = Box(first);
        boxes.emplace_back(second);
    }
    std::vector<Pixel> colors(boxes.size());
    std::ranges::transform(boxes, colors.begin(), pixel_of, &Box::center);
    for (int round = 0; round < kRefinements; ++round) refine(colors, samples);
    add_outliers(colors, samples, max);
    return colors;
}

Misfit misfit(std::span<const Weighted> samples, std::span<const Pixel> colors) {
    const ColorTable table(colors);
    ColorTable::Errors errors;
    double sum = 0;
    double weight = 0;
    float worst = 0;
    for (const Weighted& sample : samples) {
        const float error = errors[table.compare(sample.color(), errors)];
        worst = std::max(worst, error);
        sum += sample.weight() * error;
        weight += sample.weight();
    }
    return {static_cast<float>(sum / weight), worst};
}

}  // namespace retrofx::gif
