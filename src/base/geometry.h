#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace retrofx {

struct Size {
    int width = 0;
    int height = 0;

    std::int64_t area() const { return std::int64_t{width} * height; }
    bool operator==(const Size&) const = default;
};

/// "640x360".
inline std::string to_string(Size size) {
    return std::to_string(size.width) + 'x' + std::to_string(size.height);
}

/// Whole pixels right and down.
struct Offset {
    int x = 0;
    int y = 0;

    bool operator==(const Offset&) const = default;
};

struct Vec2 {
    double x = 0;
    double y = 0;

    bool operator==(const Vec2&) const = default;
    friend Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
};

inline Vec2 to_vec2(Size size) {
    return {static_cast<double>(size.width), static_cast<double>(size.height)};
}

/// A number, a point or a colour; the components that it does not need are 0.
using Vec4 = std::array<double, 4>;

}  // namespace retrofx
