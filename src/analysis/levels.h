#pragma once

#include "analysis/samples.h"

namespace retrofx::analysis {

/// The encoded values, from 0 to 1, that become black, middle grey and white.
struct Levels {
    double black = 0;
    double middle = 0.5;
    double white = 1;

    bool operator==(const Levels&) const = default;
};

/// The levels that spread `area` of the samples from black to white, and lift a dark picture. They
/// are neutral for black or flat samples.
Levels find_levels(const Samples& samples, Rect area);

}  // namespace retrofx::analysis
