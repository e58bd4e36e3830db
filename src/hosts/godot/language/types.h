#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "hosts/value_spec.h"

namespace retrofx::hosts::godot {

/// A scalar, a vector or a square matrix.
struct Type {
    Scalar scalar = Scalar::Float;
    std::size_t rows = 1;
    std::size_t columns = 1;

    std::size_t size() const { return rows * columns; }
};

std::optional<Type> type_named(std::string_view name);
bool is_sampler_type(std::string_view name);
bool is_precision(std::string_view word);

/// The component indices of a swizzle such as "xy" or "bgr". Empty if `word` is not a swizzle.
std::vector<std::size_t> swizzle_of(std::string_view word);

}  // namespace retrofx::hosts::godot
