#pragma once

#include <cmath>
#include <vector>

#include "analysis/scan_lines.h"

namespace retrofx::analysis {

/// Evenly spaced cell edges along one axis, in pixels.
struct Spacing {
    double edge = 0;  ///< The position of any one edge.
    double pitch = 1;

    /// Whether the edges drift by less than a pixel, over `length`, from those of a whole pitch.
    bool has_whole_pitch(int length) const {
        return std::abs(pitch - std::round(pitch)) * length / pitch < 1;
    }
};

/// Finds the spacings at which the lines' differences repeat.
class EdgeSpectrum {
public:
    explicit EdgeSpectrum(const ScanLines& lines);

    /// Besides a grid, these include its harmonics, tiles and a codec's blocks.
    std::vector<Spacing> strongest(double max_pitch) const;

    /// The spacings that are closest to a pitch, however weak.
    std::vector<Spacing> near(double pitch) const;

private:
    std::vector<double> first_;   ///< First differences, which peak at the edges of sharp cells.
    std::vector<double> second_;  ///< Second differences, which peak at filtered cells' centres.
};

}  // namespace retrofx::analysis
