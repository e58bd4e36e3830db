#pragma once

#include "analysis/edge_spectrum.h"

namespace retrofx::analysis {

/// How well the pixels at the centres of cells rebuild the pixels between them.
struct GridFit {
    Spacing spacing;
    double blend = 0;  ///< The width of the ramp between two cells: 0 is nearest, and 1 is linear.

    /// The squared error, relative to that of the same cells moved by half their pitch. It is near
    /// 0 for a true grid, and near 1 for a picture that has none.
    double misfit = 1;
    double error = 0;  ///< The mean squared error of a position.
};

/// Fits the busiest lines, with the blend that suits them best.
GridFit fit_grid(const ScanLines& lines, Spacing spacing);

/// A fit, region by region in every sample.
struct GridSupport {
    int single_cells = 0;  ///< The number of cells at both of whose edges the picture changes.
    double span = 0;       ///< The share of the axis from the first change to the last.
    int detailed = 0;      ///< The number of regions with any detail.
    int astray = 0;        ///< Those whose detail does not follow the cells.
    double lost = 0;       ///< The most pixels of bold detail that the centres miss in one sample.
};

GridSupport support_for(const ScanLines& lines, const GridFit& fit);

}  // namespace retrofx::analysis
