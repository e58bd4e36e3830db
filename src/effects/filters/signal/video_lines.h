#pragma once

// Represents a picture as lines of an analogue video signal, for `ntsc` and `vhs`.
//
// Each pixel packs a group of four samples. A filter then needs a quarter of the reads for a
// quarter of the pixels, which makes long filters cheap on a CPU.

#include <complex>
#include <functional>
#include <optional>
#include <vector>

#include "effects/effect.h"

namespace retrofx::effects {

constexpr int kSamplesInGroup = 4;

/// The active line time of a 4:3 picture.
constexpr double kLineMicroseconds = 52.6;

/// The active line time of this picture. A wider picture gets longer lines, so that its detail
/// relative to its height matches a television's.
double line_microseconds(Size picture);

/// Planes of equal size, with one pixel per group. Colour is premultiplied.
struct VideoLines {
    ImageId luma{};                ///< Four samples per pixel.
    ImageId chroma{};              ///< One U and one V per pixel.
    std::optional<ImageId> alpha;  ///< Packed like luma. Empty if opaque.
};

/// Samples a picture into video lines. `shifts` has one row per line. The x and y of its first
/// pixel move the line right and down, as fractions of the picture's size.
VideoLines scan(const Builder& builder, const Picture& picture, Size groups,
                std::optional<ImageId> shifts = {});

/// Converts video lines back to RGB, with one pixel per sample.
ImageId display(const Builder& builder, const VideoLines& lines);

/// Adds a stage that outputs a plane of the same size as its first input.
ImageId add_line_stage(const Builder& builder, graph::Stage stage);

/// A horizontal FIR filter. Weights are in order of delay, starting at `-ahead` samples.
struct LineFilter {
    int ahead = 0;
    std::vector<double> weights;

    /// Gain and phase, at a frequency in MHz.
    using Response = std::function<std::complex<double>(double mhz)>;

    /// Designs the filter that best approximates `response` with this many taps on each side. Its
    /// DC gain is exactly 1.
    static LineFilter with_response(const Response& response, double sample_mhz, int ahead,
                                    int behind);

    ImageId on_samples(const Builder& builder, ImageId image) const;
    /// Filters chroma, which has one sample per pixel.
    ImageId on_groups(const Builder& builder, ImageId image) const;
};

/// A steep low-pass response, with half gain at `edge_mhz`.
double low_pass(double mhz, double edge_mhz);

}  // namespace retrofx::effects
