#pragma once

#include <functional>

#include "base/geometry.h"
#include "base/hash.h"

namespace retrofx::param {

/// All that a value can depend on. Inside a layer or a clip, these count from its start.
struct Moment {
    double seconds = 0;
    double frame = 0;
    double duration = 0;
    Seed seed = 0;

    bool operator==(const Moment&) const = default;
};

/// In rising order, so that the greater of two covers both.
enum class Depends {
    OnNothing,
    OnClip,  ///< On the duration or the seed, which are the same in every frame.
    OnTime,
};

/// A number, a point or a colour that may change over time. Not for two threads at once.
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
