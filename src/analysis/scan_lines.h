#pragma once

#include <vector>

#include "analysis/samples.h"

namespace retrofx::analysis {

enum class Axis { X, Y };

/// Lines through the samples along one axis. Each line is a column of a Gray8 image, so that loops
/// across the lines vectorise. An image's width is a multiple of kBand.
struct ScanLines {
    /// The number of neighbouring lines that are measured together.
    static constexpr int kBand = 16;

    ScanLines(const Samples& samples, Rect area, Axis axis);

    int length() const { return busiest.size().height; }

    double gap = 1;             ///< The distance between the lines of a frame, in pixels.
    std::vector<Image> frames;  ///< Evenly spaced lines of each sample.
    Image busiest;              ///< A few lines with much detail, from all over the samples.
};

}  // namespace retrofx::analysis
