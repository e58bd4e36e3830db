#include "media/audio/envelope.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/error.h"

namespace retrofx::media {

Envelope::Envelope(std::vector<Point> points) : points_(std::move(points)) {
    expect(!points_.empty() && std::ranges::is_sorted(points_, {}, &Point::time),
           "an envelope has points, in order");
}

Envelope Envelope::fade_in(double from, double until) {
    return Envelope({{to_samples(from), 0}, {to_samples(until), 1}});
}

Envelope Envelope::complement() const {
    Envelope result = *this;
    for (Point& point : result.points_) point.gain = 1 - point.gain;
    return result;
}

SampleRange Envelope::support() const {
    const auto is_audible = [](const Point& point) { return point.gain != 0; };
    const auto first = std::ranges::find_if(points_, is_audible);
    if (first == points_.end()) return {};
    const auto past_last = std::find_if(points_.rbegin(), points_.rend(), is_audible).base();
    return {first == points_.begin() ? to_samples(-kEndlessSeconds) : std::prev(first)->time,
            past_last == points_.end() ? to_samples(kEndlessSeconds) : past_last->time};
}

std::optional<double> Envelope::constant_over(SampleRange range) const {
    auto first = point_after(range.begin);
    auto last = point_after(range.end - 1);
    if (first != points_.begin()) --first;
    if (last != points_.end()) ++last;
    const double gain = first->gain;
    const bool is_flat = std::all_of(first, last, [=](Point point) { return point.gain == gain; });
    return is_flat ? std::optional(gain) : std::nullopt;
}

double Envelope::at(SampleIndex time) const {
    double gain = 1;
    apply(time, {&gain, 1});
    return gain;
}

void Envelope::apply(SampleIndex first, std::span<double> values) const {
    auto next = point_after(first);
    for (SampleIndex time = first; double& value : values) {
        while (next != points_.end() && next->time <= time) ++next;
        const Point& before = next == points_.begin() ? *next : *std::prev(next);
        const Point& after = next == points_.end() ? before : *next;
        const auto length = static_cast<double>(std::max<SampleIndex>(after.time - before.time, 1));
        const double progress = static_cast<double>(time++ - before.time) / length;
        value *= before.gain + (after.gain - before.gain) * progress;
    }
}

std::vector<Envelope::Point>::const_iterator Envelope::point_after(SampleIndex time) const {
    return std::ranges::upper_bound(points_, time, {}, &Point::time);
}

}  // namespace retrofx::media
