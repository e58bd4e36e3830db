#pragma once

#include <optional>
#include <string>
#include <vector>

#include "param/spec.h"

namespace retrofx::hosts {

enum class Scalar { Bool, Int, Float };

/// A uniform, as its author declared it.
struct Declared {
    std::string name;
    std::string help;
    Scalar scalar = Scalar::Float;
    int components = 1;
    bool is_color = false;
    /// The items of an array, or the columns of a matrix. 0 for a plain value.
    std::size_t count = 0;
    std::vector<Vec4> initial;  ///< One for each item. What is left out is 0.
    std::optional<double> min;
    std::optional<double> max;
};

/// Its row in a parameter table. The range widens to hold the default, as authors' ranges are
/// only hints for a slider.
param::Spec spec_of(const Declared& declared);

}  // namespace retrofx::hosts
