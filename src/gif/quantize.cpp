#include "gif/quantize.h"

#include <array>
#include <utility>

#include "gif/color_table.h"

namespace retrofx::gif {
namespace {

constexpr int kRefinements = 3;
/// How many samples a patch gives if every pixel is painted, beside one for each rare colour.
constexpr std::size_t kFineSamples = 6000;
/// The mean error at which a cluster's error counts double. The eye goes to the worst part of an
/// image, so a large error counts for more than its square.
constexpr float kProminentError = 30.0F;
/// A colour that is n times too rare to fill a sample gains weight by n to this power.
constexpr float kRarityPower = 0.3F;
/// The cost of one more colour: for its table entry, and for each pixel of the cluster that it
/// splits, whose matches get shorter. So a small object's colour is cheap, however large the sky.
constexpr float kColorBits = 60.0F;
constexpr float kSplitBits = 0.4F;
constexpr float kEntryBits = 24;

constexpr unsigned kCellBits = 5;

/// The place of a colour in a coarse grid over all colours.
std::size_t cell_of(Color color) {
    using IntLanes = int __attribute__((vector_size(16)));
    constexpr float kCells = 1U << kCellBits;
    const Color scale{kCells / 256 / kLumaScale, kCells / 512 / kRedGreenScale,
                      kCells / 512 / kBlueYellowScale, 0};
    const auto cell =
        __builtin_convertvector(color * scale + Color{0, kCells / 2, kCells / 2, 0}, IntLanes);
    return cell[0] | cell[1] << kCellBits | cell[2] << (2 * kCellBits);
}

/// A cluster of samples that one palette colour represents.
struct Box {
    explicit Box(std::span<Sample> members) : samples(members) {
        Mean mean;
        for (const Sample& sample : samples) {
            mean.add(sample);
            pixels += sample.pixels;
        }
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
        spread *= 1 + spread / mean.value().weight() / kProminentError;
    }

    std::array<std::span<Sample>, 2> halves() const {
        const auto beyond = std::ranges::partition(
            samples, [&](const Weighted& each) { return dot(each.color() - center, axis) <= 0; });
        const std::size_t count = std::clamp<std::size_t>(beyond.size(), 1, samples.size() - 1);
        return {samples.first(samples.size() - count), samples.last(count)};
    }

    std::span<Sample> samples;
    float pixels = 0;
    Color center{};
    Color axis{};      ///< The principal axis of the samples.
    float spread = 0;  ///< The error along the axis, most of which a split removes.
};

/// One k-means iteration: each colour moves to the mean of the samples nearest to it.
void refine(std::vector<Pixel>& colors, std::span<const Sample> samples) {
    const ColorTable table(colors);
    ColorTable::Errors errors;
    std::vector<Mean> means(colors.size());
    for (const Weighted& sample : samples) means[table.compare(sample.color(), errors)].add(sample);
    for (std::size_t index = 0; index < colors.size(); ++index) {
        const Weighted mean = means[index].value();
        if (mean.weight() > 0) colors[index] = pixel_of(mean.color());
    }
}

/// Splitting misses a small object's colour beside a large cluster. This adds each sample that pays
/// for a colour of its own, or whose error is glaring, as a spark's is. A glaring one replaces the
/// last fitted colours if the palette is full.
void add_outliers(std::vector<Pixel>& colors, std::span<const Sample> samples, std::size_t max,
                  float lambda) {
    ColorTable table(colors);
    ColorTable::Errors errors;
    std::size_t fitted = colors.size();
    const std::size_t min_fitted = max - max / 8;
    for (const Sample& sample : samples) {
        const float error = errors[table.compare(sample.color(), errors)];
        const bool pays = colors.size() < max && sample.weight() * error > lambda * kEntryBits;
        if (!pays && error <= kGlaringError) continue;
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

std::vector<Sample> samples_to_paint(const DirtyRect& area, float min_staleness) {
    struct Cell {
        Mean mean;
        int pixels = 0;
    };
    const int quota = static_cast<int>(area.goals.size() / kFineSamples) + 1;
    std::vector<std::uint16_t> places(std::size_t{1} << (3 * kCellBits));
    std::vector<Cell> cells(1);
    std::vector<Sample> samples;
    const std::span goals(area.goals);
    const std::span staleness(area.staleness);
    for (std::size_t at = 0; at < goals.size(); ++at) {
        const Weighted goal = goals[at];
        if (staleness[at] <= std::min(min_staleness, kGlaringError * goal.weight())) continue;
        if (goal.color()[0] < -1) continue;  // It is transparent.
        std::uint16_t& place = places[cell_of(goal.color())];
        if (place == 0) {
            place = static_cast<std::uint16_t>(cells.size());
            cells.emplace_back();
        }
        Cell& cell = cells[place];
        cell.mean.add(goal);
        if (++cell.pixels < quota) continue;
        // A full cell is sampled by its last pixel, since its mean would hide the finer shades.
        samples.push_back({{goal.color(), cell.mean.value().weight()}, static_cast<float>(quota)});
        cell = {};
    }
    for (const Cell& cell : cells) {
        if (cell.pixels == 0) continue;
        const Weighted mean = cell.mean.value();
        const auto pixels = static_cast<float>(cell.pixels);
        const float rarity = std::pow(static_cast<float>(quota) / pixels, kRarityPower);
        samples.push_back({{mean.color(), mean.weight() * rarity}, pixels});
    }
    return samples;
}

std::vector<Pixel> fit_colors(std::vector<Sample> samples, std::size_t max, float lambda) {
    const auto gain = [&](const Box& box) {
        return box.spread - lambda * (kColorBits + kSplitBits * box.pixels);
    };
    std::vector<Box> boxes{Box(samples)};
    while (boxes.size() < max) {
        Box& widest = *std::ranges::max_element(boxes, {}, gain);
        if (gain(widest) <= 0) break;
        const auto [first, second] = widest.halves();
        widest = Box(first);
        boxes.emplace_back(second);
    }
    std::vector<Pixel> colors(boxes.size());
    std::ranges::transform(boxes, colors.begin(), pixel_of, &Box::center);
    for (int round = 0; round < kRefinements; ++round) refine(colors, samples);
    add_outliers(colors, samples, max, lambda);
    return colors;
}

Misfit misfit(std::span<const Sample> samples, std::span<const Pixel> colors) {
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
