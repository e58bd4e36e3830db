#pragma once

#include <array>
#include <vector>

#include "jobs/size_cap/constraints.h"

namespace retrofx::jobs::size_cap {

/// Predicts any candidate's bytes, without audio, from the few that were measured. It is a Gaussian
/// process over log bytes: the prior is the codec model, and all samples of one clip share one
/// error term.
class SizeModel {
public:
    explicit SizeModel(const Constraints& constraints) : constraints_(constraints) {}

    void learn(const Candidate& candidate, Extent extent, double bytes);

    /// The predicted bytes of the whole clip.
    double bytes(const Candidate& candidate) const;

    /// The standard deviation of the prediction for a trial, in log bytes (a relative error).
    double stddev(const Candidate& candidate, Extent extent) const;

private:
    struct Point {
        /// Logs of the area, the rate and the quality's byte factor, relative to those requested.
        std::array<double, 3> logs{};
        bool is_on_grid = false;
        Extent extent = Extent::Whole;
    };

    Point point_of(const Candidate& candidate, Extent extent) const;
    double prior_log_bytes(const Point& point) const;
    static double covariance(const Point& a, const Point& b);

    /// The point's covariances with the measured points, multiplied by the inverse Cholesky factor.
    std::vector<double> weights_of(const Point& point) const;

    const Constraints& constraints_;
    std::vector<Point> measured_;
    /// The lower-triangular Cholesky factor; one row per measurement.
    std::vector<std::vector<double>> factor_;
    std::vector<double> residuals_;  ///< Each is standardised, given the measurements before it.
};

}  // namespace retrofx::jobs::size_cap
