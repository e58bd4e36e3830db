#pragma once

#include <functional>
#include <type_traits>

#include "base/geometry.h"
#include "base/time.h"

namespace retrofx::graph {

/// A per-frame value of up to four components. A constant signal is compiled into the shader.
class Signal {
public:
    Signal(Vec4 constant = {}) : constant_(constant) {}
    Signal(double constant) : constant_{constant} {}
    Signal(Vec2 constant) : constant_{constant.x, constant.y} {}

    /// `function` takes a FrameIndex, and returns a double, a Vec2 or a Vec4.
    template <typename Function>
    static Signal animated(const Function& function) {
        Signal signal;
        signal.function_ = [function](FrameIndex frame) { return Signal(function(frame)).at(0); };
        return signal;
    }

    bool is_animated() const { return static_cast<bool>(function_); }
    bool is_always(double value) const { return !is_animated() && constant_[0] == value; }

    Vec4 at(FrameIndex frame) const { return function_ ? function_(frame) : constant_; }
    double number_at(FrameIndex frame) const { return at(frame)[0]; }
    Vec2 point_at(FrameIndex frame) const {
        const Vec4 value = at(frame);
        return {value[0], value[1]};
    }

private:
    Vec4 constant_{};
    std::function<Vec4(FrameIndex)> function_;
};

/// A signal's value at one frame. It converts implicitly to double, Vec2 or Vec4.
struct Sample {
    Vec4 value;

    operator double() const { return value[0]; }
    operator Vec2() const { return {value[0], value[1]}; }
    operator Vec4() const { return value; }
};

/// A signal computed from other signals. It is constant if they all are. For example:
/// `derive([](double radius, Vec2 centre) { ... }, radius, centre)`.
template <typename Function, typename... Signals>
Signal derive(const Function& function, const Signals&... signals) {
    const auto at = [=](FrameIndex frame) { return function(Sample{signals.at(frame)}...); };
    return (signals.is_animated() || ...) ? Signal::animated(at) : Signal(at(0));
}

}  // namespace retrofx::graph
