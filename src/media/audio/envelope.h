#pragma once

#include <optional>
#include <span>
#include <vector>

#include "media/audio/samples.h"

namespace retrofx::media {

/// A piecewise linear gain over time, constant before the first point and after the last. Two
/// points at the same time make a step.
class Envelope {
public:
    struct Point {
        SampleIndex time = 0;
        double gain = 1;
    };

    /// There must be at least one point, and their times must not decrease.
    explicit Envelope(std::vector<Point> points);

    /// A constant gain.
    Envelope(double gain) : points_{{0, gain}} {}

    /// A ramp from 0 to 1 between two times in seconds. Equal times make a step.
    static Envelope fade_in(double from, double until);
    static Envelope fade_out(double from, double until) {
        return fade_in(from, until).complement();
    }

    /// One minus this gain.
    Envelope complement() const;

    /// The range outside which the gain is 0.
    SampleRange support() const;

    /// The gain over `range`, or nullopt if it varies there.
    std::optional<double> constant_over(SampleRange range) const;

    double at(SampleIndex time) const;

    /// Multiplies each value by the gain at its sample, counting from `first`.
    void apply(SampleIndex first, std::span<double> values) const;

private:
    std::vector<Point>::const_iterator point_after(SampleIndex time) const;

    std::vector<Point> points_;
};

}  // namespace retrofx::media
