#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>

namespace retrofx {

struct Size {
    int width = 0;
    int height = 0;

    std::int64_t area() const { return std::int64_t{width} * height; }
    bool operator==(const Size&) const = default;
};

/// Formats a size as "640x360".
inline std::string to_string(Size size) {
    return std::to_string(size.width) + 'x' + std::to_string(size.height);
}

/// An offset in integer pixels, positive to the right and down.
struct Offset {
    int x = 0;
    int y = 0;

    bool operator==(const Offset&) const = default;
};

struct Rect {
    Offset corner;
    Size size;

    bool operator==(const Rect&) const = default;
};

/// Formats a rectangle as "X,Y,W,H".
inline std::string to_string(Rect rect) {
    return std::to_string(rect.corner.x) + ',' + std::to_string(rect.corner.y) + ',' +
           std::to_string(rect.size.width) + ',' + std::to_string(rect.size.height);
}

struct Vec2 {
    double x = 0;
    double y = 0;

    bool operator==(const Vec2&) const = default;
    friend Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
    friend Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
};

inline double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// The 2D cross product. With y pointing down, it is positive if `b` is clockwise of `a`.
inline double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

inline double length(Vec2 a) {
    return std::sqrt(dot(a, a));
}

/// Rotates clockwise, with y pointing down.
inline Vec2 rotated(Vec2 a, double radians) {
    return a * std::cos(radians) + Vec2{-a.y, a.x} * std::sin(radians);
}

inline Vec2 to_vec2(Size size) {
    return {static_cast<double>(size.width), static_cast<double>(size.height)};
}

/// A number, a point or a colour. Unused components are 0.
using Vec4 = std::array<double, 4>;

}  // namespace retrofx
