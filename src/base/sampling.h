#pragma once

namespace retrofx {

/// What lies beyond a texture's edge. `Border` is transparent black.
enum class Wrap { Clamp, Border, Repeat, Mirror };

/// How a shader's sampler reads its texture. One of whole numbers needs the defaults' filtering.
struct Sampling {
    bool is_linear = false;
    bool has_mipmaps = false;
    Wrap wrap = Wrap::Clamp;
    bool blends_levels = true;  ///< Only if it is linear. Otherwise the nearest level is read.

    bool operator==(const Sampling&) const = default;
};

}  // namespace retrofx
