#pragma once

// Debian 12 has Catch2 2, and newer systems have 3.
#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <string>

#include "base/geometry.h"

namespace retrofx::test {

/// Matches text, or an exception's message, that contains `part`.
inline auto has(const std::string& part) {
#if __has_include(<catch2/catch_test_macros.hpp>)
    return Catch::Matchers::ContainsSubstring(part);
#else
    return Catch::Matchers::Contains(part);
#endif
}

}  // namespace retrofx::test

template <>
struct Catch::StringMaker<retrofx::Size> {
    static std::string convert(retrofx::Size size) { return retrofx::to_string(size); }
};
