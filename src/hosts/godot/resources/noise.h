#pragma once

#include <cstdint>

#include "base/geometry.h"
#include "hosts/godot/resources/project.h"

namespace retrofx::hosts::godot {

/// Godot 4's FastNoiseLite resource, or Godot 3's OpenSimplexNoise.
class Noise {
public:
    explicit Noise(const Resource& resource);

    /// The noise value, from about -1 to 1, at a position in pixels.
    double at(Vec2 position) const;

    /// The name of a feature that matches Godot's in kind and scale but not in pattern. Empty if
    /// none.
    const std::string& imitated() const { return imitated_; }

private:
    enum class Kind { Simplex, SmoothSimplex, Cellular, Perlin, CubicValue, Value };
    enum class Fractal { None, Sum, Ridged, PingPong };

    double octave(Vec2 position, std::uint32_t seed) const;
    double cellular(Vec2 position, std::uint32_t seed) const;

    Kind kind_ = Kind::SmoothSimplex;
    Fractal fractal_ = Fractal::Sum;
    std::uint32_t seed_ = 0;
    int octaves_ = 1;
    Vec2 offset_;
    double frequency_ = 0;
    double lacunarity_ = 0;
    double gain_ = 0;
    double weighting_ = 0;
    double ping_pong_ = 0;
    double strength_ = 1;
    double jitter_ = 1;
    int cell_metric_ = 0;
    int cell_result_ = 0;
    std::string imitated_;
};

}  // namespace retrofx::hosts::godot
