#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/geometry.h"

namespace retrofx::jobs::size_cap {

/// What one file has to keep within.
struct Limits {
    std::string destination;  ///< Empty if they come from --max-size alone.
    std::optional<std::int64_t> bytes;
    std::optional<Size> size;  ///< The size to draw at, in place of the preset's.
    std::optional<double> width;
    std::optional<double> height;
    std::optional<double> pixels;
    std::optional<double> frames;
    std::optional<double> fps;
    std::optional<double> seconds;
    std::optional<double> total_pixels;  ///< Of all frames together.
    std::optional<double> aspect;        ///< The longer side over the shorter.
    std::optional<double> min_side;
    std::optional<double> min_seconds;
    bool bytes_are_users = false;  ///< Whether the cap is that of --max-size.
};

inline bool is_within(double amount, std::optional<double> limit) {
    return !limit || amount <= *limit;
}

}  // namespace retrofx::jobs::size_cap
