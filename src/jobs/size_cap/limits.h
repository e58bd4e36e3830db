#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/geometry.h"

namespace retrofx::jobs::size_cap {

/// The limits that one output file must meet. Unset fields impose none.
struct Limits {
    std::string destination;  ///< Empty if they come from --max-size alone.
    std::optional<std::int64_t> bytes;
    std::optional<Size> size;  ///< The size to render at, overriding the preset's.
    std::optional<double> width;
    std::optional<double> height;
    std::optional<double> pixels;
    std::optional<double> frames;
    std::optional<double> fps;
    std::optional<double> seconds;
    std::optional<double> total_pixels;  ///< Summed over all frames.
    std::optional<double> aspect;        ///< The longer side divided by the shorter.
    std::optional<double> min_side;
    std::optional<double> min_seconds;
    std::optional<double> min_fps;
    bool bytes_from_flag = false;  ///< Whether `bytes` comes from --max-size.
};

inline bool is_within(double amount, std::optional<double> limit) {
    return !limit || amount <= *limit;
}

}  // namespace retrofx::jobs::size_cap
