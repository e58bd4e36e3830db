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
    /// The number of array elements or matrix columns. 0 for a plain value.
    std::size_t count = 0;
    std::vector<Vec4> initial;  ///< The default of each item. Missing ones are 0.
    std::optional<double> min;
    std::optional<double> max;
};

/// Returns the uniform's parameter spec. The range is widened to include the default, because
/// authors' ranges are only hints for a slider.
param::Spec spec_of(const Declared& declared);

}  // namespace retrofx::hosts
