#pragma once

#include <array>
#include <vector>

#include "jobs/size_cap/constraints.h"

namespace retrofx::jobs::size_cap {

/// Guesses the picture's bytes under any choice, from the few that were measured. It is a Gaussian
/// process over their logarithm: the coder's usual slopes far from any measurement, the
/// measurements themselves near them, and an error that all samples of one clip share.
class SizeModel {
public:
    explicit SizeModel(const Constraints& constraints) : constraints_(constraints) {}

    void learn(const Candidate& candidate, Extent extent, double bytes);

    /// Of the whole clip.
    double bytes(const Candidate& candidate) const;

    /// How far off the guess at a trial's result may be: one standard deviation, as a share.
    double stddev(const Candidate& candidate, Extent extent) const;

private:
    struct Point {
        std::array<double, 3> logs{};  ///< Of area, rate and quality's factor, over those asked.
        bool is_on_grid = false;
        Extent extent = Extent::Whole;
    };

    Point point_of(const Candidate& candidate, Extent extent) const;
    double usual_log_bytes(const Point& point) const;
    static double covariance(const Point& a, const Point& b);

    /// The point's covariances with those measured, through the inverse of the Cholesky factor.
    std::vector<double> weights_of(const Point& point) const;

    const Constraints& constraints_;
    std::vector<Point> measured_;
    std::vector<std::vector<double>> factor_;  ///< Lower triangle, which gains a row at a time.
    std::vector<double> residuals_;            ///< Each in deviations, given those before it.
};

}  // namespace retrofx::jobs::size_cap
