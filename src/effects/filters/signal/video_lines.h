#pragma once

// A picture as lines of an analogue video signal, which `ntsc` and `vhs` both work on.
//
// A line is kept in groups of four samples, one group to a pixel. A filter then reads a quarter as
// often for a quarter as many pixels, which is what makes long filters cheap on the CPU.

#include <complex>
#include <functional>
#include <optional>
#include <vector>

#include "effects/effect.h"

namespace retrofx::effects {

constexpr int kSamplesInGroup = 4;

/// The part of a line that shows, on a screen of 4:3.
constexpr double kLineMicroseconds = 52.6;

/// How long a line of this picture lasts. A wide one gets longer lines, and so detail as fine as a
/// television's, for its height.
double line_microseconds(Size picture);

/// Images of one size, with a pixel for each group. Colour in them is premultiplied.
struct VideoLines {
    ImageId luma{};                ///< Four samples a pixel.
    ImageId chroma{};              ///< One U and one V a pixel.
    std::optional<ImageId> alpha;  ///< As luma; nothing for an opaque picture.
};

/// `shifts` has a row for each line, whose first pixel's x and y move the line right and down, as
/// shares of the picture.
VideoLines scan(const Builder& builder, const Picture& picture, Size groups,
                std::optional<ImageId> shifts = {});

/// A picture with a pixel for each sample.
ImageId display(const Builder& builder, const VideoLines& lines);

/// A stage whose image is of the same kind as that of its first input.
ImageId add_line_stage(const Builder& builder, graph::Stage stage);

/// A filter along a line. Weights are for rising delays, the first of which is `-ahead` samples.
struct LineFilter {
    int ahead = 0;
    std::vector<double> weights;

    /// Gain and phase, at a frequency in MHz.
    using Response = std::function<std::complex<double>(double mhz)>;

    /// The nearest to a response that this many samples on each side allow. It leaves a flat line
    /// exactly as it is.
    static LineFilter with_response(const Response& response, double sample_mhz, int ahead,
                                    int behind);

    ImageId on_samples(const Builder& builder, ImageId image) const;
    /// For chroma, whose sample is a whole pixel.
    ImageId on_groups(const Builder& builder, ImageId image) const;
};

/// A gain that falls to a half at `edge_mhz`, and steeply after.
double low_pass(double mhz, double edge_mhz);

}  // namespace retrofx::effects
