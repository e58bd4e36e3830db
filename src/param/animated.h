#pragma once

#include <functional>

#include "base/geometry.h"
#include "base/hash.h"

namespace retrofx::param {

/// The picture in which a value is measured.
struct Ruler {
    Size size;   ///< The `width` and `height` of expressions. Empty where it is not known.
    Vec2 whole;  ///< What "100%" stands for along each axis.
    bool is_along_x = false;

    bool operator==(const Ruler&) const = default;
};

/// The inputs for evaluating a value. Inside a layer or a clip, times are relative to its start.
struct Moment {
    double seconds = 0;
    double frame = 0;
    double duration = 0;
    Seed seed = 0;
    Ruler ruler;

    bool operator==(const Moment&) const = default;
};

/// What a value depends on. The levels are ordered, so std::max() combines two.
enum class Depends {
    OnNothing,
    OnClip,  ///< On the duration or the seed, which are the same in every frame.
    OnTime,
};

/// What a value takes from the picture's size. The levels are ordered, like those of Depends.
enum class Measures { Nothing, Size, Percentage };

/// A number, a point or a colour that may change over time. It is not thread-safe.
class Animated {
public:
    using Function = std::function<Vec4(const Moment&)>;

    explicit Animated(Vec4 constant = {}) : constant_(constant) {}

    /// A function that depends on nothing is evaluated here, once.
    Animated(Depends depends, Function function, Measures measures = Measures::Nothing)
        : depends_(depends), measures_(measures) {
        if (depends == Depends::OnNothing && measures == Measures::Nothing) {
            constant_ = function({});
        } else {
            function_ = std::move(function);
        }
    }

    Depends depends() const { return depends_; }
    Measures measures() const { return measures_; }
    /// Whether the value is known without a clip or a picture.
    bool is_known() const { return !function_; }

    /// Sets Moment::ruler for every later evaluation.
    void measure_with(const Ruler& ruler) { ruler_ = ruler; }

    Vec4 at(Moment moment) const {
        if (!function_) return constant_;
        if (ruler_.size != Size{}) moment.ruler = ruler_;
        return function_(moment);
    }

private:
    Depends depends_ = Depends::OnNothing;
    Measures measures_ = Measures::Nothing;
    Ruler ruler_;
    Vec4 constant_{};
    Function function_;
};

}  // namespace retrofx::param
