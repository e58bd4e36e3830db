#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace retrofx::media {

/// A playback speed that may vary: maps seconds played to seconds of the source, both from 0.
class TimeMap {
public:
    TimeMap(double speed = 1) : max_speed_(speed) {}

    /// Integrates a positive speed until `length` seconds of the source have played. Before and
    /// after that, the speed holds.
    static TimeMap integrated(const std::function<double(double played)>& speed_at, double length);

    double source_seconds(double played) const;
    double played_seconds(double source) const;

    /// The same speeds, with both times counted from `played`.
    TimeMap from(double played) const;

    std::optional<double> constant_speed() const {
        return table_ ? std::nullopt : std::optional(max_speed_);
    }
    double max_speed() const { return max_speed_; }

private:
    double look_up(double played) const;

    double max_speed_;
    std::shared_ptr<const std::vector<double>> table_;  ///< Source times, at even steps.
    double origin_ = 0;                                 ///< The table's time at which this starts.
};

}  // namespace retrofx::media
