#pragma once

#include "base/geometry.h"
#include "hosts/godot/resources/document.h"

namespace retrofx::hosts::godot {

/// Godot's Gradient resource.
class Gradient {
public:
    explicit Gradient(const Section& section);

    Vec4 at(double offset) const;

private:
    struct Stop {
        double offset = 0;
        Vec4 color{};
    };
    enum class Mode { Linear, Constant, Cubic };
    enum class Space { Encoded, Light, Oklab };

    Vec4 to_space(Vec4 color) const;
    Vec4 from_space(Vec4 color) const;

    std::vector<Stop> stops_;
    Mode mode_ = Mode::Linear;
    Space space_ = Space::Encoded;  ///< The colour space for interpolation.
};

/// Godot's Curve resource.
class Curve {
public:
    explicit Curve(const Section& section);

    double at(double x) const;

private:
    struct Point {
        Vec2 position;
        double left_slope = 0;
        double right_slope = 0;
    };

    std::vector<Point> points_;
};

}  // namespace retrofx::hosts::godot
