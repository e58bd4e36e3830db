#include "jobs/size_cap/size_model.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "jobs/size_cap/quality_cost.h"

namespace retrofx::jobs::size_cap {
namespace {

// Standard deviations of the logarithm of the bytes, between one clip and another.
constexpr double kLevel = 1.5;
constexpr std::array kSlopes{0.2, 0.2, 0.3};
constexpr double kBends = 0.25;
constexpr double kBendLength = 2;
constexpr double kGrid = 0.15;  // Integer scales keep colours few and rows alike.
constexpr double kOneShape = 0.04;
constexpr double kAllSamples = 0.15;
constexpr double kOneSample = 0.03;
constexpr double kOneWhole = 0.005;

double square(double x) {
    return x * x;
}

double dot(const std::vector<double>& shorter, const std::vector<double>& longer) {
    return std::inner_product(shorter.begin(), shorter.end(), longer.begin(), 0.0);
}

}  // namespace

void SizeModel::learn(const Candidate& candidate, Extent extent, double bytes) {
    const Point point = point_of(candidate, extent);
    std::vector<double> row = weights_of(point);
    const double noise = extent == Extent::Sample ? kOneSample : kOneWhole;
    const double deviation = std::sqrt(covariance(point, point) + square(noise) - dot(row, row));
    const double expected = prior_log_bytes(point) + dot(row, residuals_);
    residuals_.push_back((std::log(std::max(bytes, 1.0)) - expected) / deviation);
    row.push_back(deviation);
    factor_.push_back(std::move(row));
    measured_.push_back(point);
}

double SizeModel::bytes(const Candidate& candidate) const {
    const Point point = point_of(candidate, Extent::Whole);
    return std::exp(prior_log_bytes(point) + dot(weights_of(point), residuals_));
}

double SizeModel::stddev(const Candidate& candidate, Extent extent) const {
    const Point point = point_of(candidate, extent);
    const std::vector<double> weights = weights_of(point);
    return std::sqrt(std::max(covariance(point, point) - dot(weights, weights), 0.0));
}

SizeModel::Point SizeModel::point_of(const Candidate& candidate, Extent extent) const {
    const Candidate& asked = constraints_.asked;
    const double area_share =
        static_cast<double>(candidate.size.area()) / static_cast<double>(asked.size.area());
    return {{std::log(area_share), -std::log(candidate.stride),
             std::numbers::ln2 *
                 constraints_.codec_model().doublings(asked.quality, candidate.quality)},
            is_on_grid(candidate.size, constraints_.grid),
            extent};
}

double SizeModel::prior_log_bytes(const Point& point) const {
    const media::CodecModel& codec_model = constraints_.codec_model();
    const auto pixels =
        static_cast<double>(constraints_.asked.size.area() * constraints_.frames.count());
    return std::log(codec_model.bytes_per_pixel * pixels) +
           std::numbers::ln2 *
               codec_model.doublings(media::kDefaultQuality, constraints_.asked.quality) +
           codec_model.area_power * point.logs[0] + codec_model.rate_power * point.logs[1] +
           point.logs[2];
}

double SizeModel::covariance(const Point& a, const Point& b) {
    double sum = square(kLevel);
    double distance = 0;
    for (std::size_t i = 0; i < kSlopes.size(); ++i) {
        sum += square(kSlopes[i]) * a.logs[i] * b.logs[i];
        distance += square(a.logs[i] - b.logs[i]);
    }
    // The Matern 3/2 kernel.
    const double reach = std::sqrt(3 * distance) / kBendLength;
    sum += square(kBends) * (1 + reach) * std::exp(-reach);

    if (a.is_on_grid == b.is_on_grid) sum += square(kGrid);
    if (a.logs[0] == b.logs[0] && a.logs[1] == b.logs[1]) sum += square(kOneShape);
    if (a.extent == Extent::Sample && b.extent == Extent::Sample) sum += square(kAllSamples);
    return sum;
}

std::vector<double> SizeModel::weights_of(const Point& point) const {
    std::vector<double> weights;
    weights.reserve(measured_.size() + 1);
    for (std::size_t i = 0; i < measured_.size(); ++i) {
        weights.push_back((covariance(point, measured_[i]) - dot(weights, factor_[i])) /
                          factor_[i][i]);
    }
    return weights;
}

}  // namespace retrofx::jobs::size_cap
