#pragma once

namespace retrofx {

/// What lies beyond a texture's edge. `Border` is transparent black.
enum class Wrap { Clamp, Border, Repeat, Mirror };

/// How a shader's sampler reads its texture. One of whole numbers needs the defaults' filtering.
struct Sampling {
    bool is_linear = false;
    bool has_mipmaps = false;  ///< Blended between levels if it is linear.
    Wrap wrap = Wrap::Clamp;

    bool operator==(const Sampling&) const = default;
};

}  // namespace retrofx
