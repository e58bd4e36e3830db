#pragma once

#include <functional>

#include "base/geometry.h"
#include "base/hash.h"

namespace retrofx::param {

/// The inputs for evaluating a value. Inside a layer or a clip, times are relative to its start.
struct Moment {
    double seconds = 0;
    double frame = 0;
    double duration = 0;
    Seed seed = 0;

    bool operator==(const Moment&) const = default;
};

/// What a value depends on. The levels are ordered, so std::max() combines two.
enum class Depends {
    OnNothing,
    OnClip,  ///< On the duration or the seed, which are the same in every frame.
    OnTime,
};

/// A number, a point or a colour that may change over time. It is not thread-safe.
class Animated {
public:
    using Function = std::function<Vec4(const Moment&)>;

    explicit Animated(Vec4 constant = {}) : constant_(constant) {}

    /// A function that depends on nothing is evaluated here, once.
    Animated(Depends depends, Function function) : depends_(depends) {
        if (depends == Depends::OnNothing) {
            constant_ = function({});
        } else {
            function_ = std::move(function);
        }
    }

    Depends depends() const { return depends_; }
    Vec4 at(const Moment& moment) const { return function_ ? function_(moment) : constant_; }

private:
    Depends depends_ = Depends::OnNothing;
    Vec4 constant_{};
    Function function_;
};

}  // namespace retrofx::param
