#include "media/time_map.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/budget.h"

namespace retrofx::media {
namespace {

/// The usual frame rates divide this, so that their frames fall on steps.
constexpr double kStepsPerSecond = 120;

}  // namespace

TimeMap TimeMap::integrated(const std::function<double(double)>& speed_at, double length) {
    TimeMap map(0);
    std::vector<double> table{0};
    while (table.size() < 2 || table.back() < length) {
        Budget::spend(Cost::SummedFrames, 1);
        const double speed = speed_at((static_cast<double>(table.size()) - 0.5) / kStepsPerSecond);
        map.max_speed_ = std::max(map.max_speed_, speed);
        table.push_back(table.back() + speed / kStepsPerSecond);
    }
    map.table_ = std::make_shared<const std::vector<double>>(std::move(table));
    return map;
}

double TimeMap::source_seconds(double played) const {
    return table_ ? look_up(origin_ + played) - look_up(origin_) : played * max_speed_;
}

double TimeMap::played_seconds(double source) const {
    if (!table_) return source / max_speed_;
    const double wanted = look_up(origin_) + source;
    const auto after = std::upper_bound(table_->begin() + 1, table_->end() - 1, wanted);
    const auto before = after - 1;
    const double steps =
        static_cast<double>(before - table_->begin()) + (wanted - *before) / (*after - *before);
    return steps / kStepsPerSecond - origin_;
}

TimeMap TimeMap::from(double played) const {
    TimeMap later = *this;
    later.origin_ += played;
    return later;
}

double TimeMap::look_up(double played) const {
    const double steps = played * kStepsPerSecond;
    const double first =
        std::clamp(std::floor(steps), 0.0, static_cast<double>(table_->size() - 2));
    const auto index = static_cast<std::size_t>(first);
    return std::lerp((*table_)[index], (*table_)[index + 1], steps - first);
}

}  // namespace retrofx::media
