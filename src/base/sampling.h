#pragma once

namespace retrofx {

/// The wrap mode for reads outside a texture. `Border` is transparent black.
enum class Wrap { Clamp, Border, Repeat, Mirror };

/// A sampler's filter and wrap mode. An integer texture needs nearest filtering and no mipmaps.
struct Sampling {
    bool is_linear = false;
    bool has_mipmaps = false;
    Wrap wrap = Wrap::Clamp;
    bool blends_levels = true;  ///< Trilinear filtering. It applies only with `is_linear`.

    bool operator==(const Sampling&) const = default;
};

}  // namespace retrofx
