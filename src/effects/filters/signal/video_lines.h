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

/// A bilinear read covers two pixels per axis, and is adequate for slightly more.
constexpr double kMaxPixelsInSample = 3;

/// The active line time of a 4:3 picture.
constexpr double kLineMicroseconds = 52.6;

/// The active line time of this picture. A wider picture gets longer lines, so that its detail
/// relative to its height matches a television's.
double line_microseconds(Size picture);

/// Planes of equal size, with one pixel per group. Colour is premultiplied.
struct VideoLines {
    /// Four luma samples per pixel, with one U and one V in their lowest bits: see lib/video.glsl.
    ImageId signal{};
    std::optional<ImageId> alpha;  ///< Packed like luma. Empty if opaque.
};

/// Samples a picture into video lines. `shifts` has one row per line. The x and y of its first
/// pixel move the line right and down, as fractions of the picture's size.
VideoLines scan(const Builder& builder, const Picture& picture, Size groups,
                std::optional<ImageId> shifts = {});

/// Adds a stage that outputs a plane of the same size as its first input.
ImageId add_line_stage(const Builder& builder, graph::Stage stage);

/// A horizontal FIR filter. Weights are in order of delay, starting at `-ahead` samples.
struct LineFilter {
    int ahead = 0;
    std::vector<double> weights;

    /// Gain and phase, at a frequency in MHz.
    using Response = std::function<std::complex<double>(double mhz)>;

    /// Designs the filter that best approximates `response` with this many taps on each side. Its
    /// DC gain is exactly 1. Outer taps that would not show are left out.
    static LineFilter with_response(const Response& response, double sample_mhz, int ahead,
                                    int behind);

    /// Filters luma or alpha. The result carries no chroma.
    ImageId on_samples(const Builder& builder, ImageId image) const;
};

/// Converts video lines back to RGB, with one pixel per sample. `luma` filters luma and alpha
/// first, and `chroma` filters chroma, which has one sample per group.
ImageId display(const Builder& builder, const VideoLines& lines, const LineFilter& luma,
                const LineFilter& chroma = {0, {1}});

/// A steep low-pass response, with half gain at `edge_mhz`.
double low_pass(double mhz, double edge_mhz);

}  // namespace retrofx::effects
