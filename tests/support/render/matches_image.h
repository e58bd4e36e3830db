#pragma once

#include <string>
#include <utility>

#include "support/catch.h"
#include "support/render/pixels.h"

namespace retrofx::test {

#if __has_include(<catch2/catch_test_macros.hpp>)
using Catch::Matchers::MatcherBase;
#else
using Catch::MatcherBase;
#endif

/// One step of an 8-bit channel.
constexpr double kStep = 1.0 / 255;

/// The default tolerance allows for rounding to 8 bits, and for drivers that round the other way.
struct Tolerance {
    double worst = 1.01 * kStep;
    double rms = 1;
};

constexpr Tolerance kExactly{.worst = 1e-9};

/// Colour is compared premultiplied, so that invisible colour is ignored. NaN never matches.
class MatchesImage : public MatcherBase<Pixels> {
public:
    explicit MatchesImage(Pixels expected, Tolerance tolerance = {})
        : expected_(std::move(expected)), tolerance_(tolerance) {}

    bool match(const Pixels& actual) const override;
    std::string describe() const override;

private:
    Pixels expected_;
    Tolerance tolerance_;
    mutable std::string finding_;  ///< Catch2 asks for words only after the match.
};

/// Formats a colour in 8-bit steps: "(255, 127.5, 0, 255)".
std::string to_string(Rgba color);

}  // namespace retrofx::test

template <>
struct Catch::StringMaker<retrofx::test::Rgba> {
    static std::string convert(retrofx::test::Rgba color) { return to_string(color); }
};

template <>
struct Catch::StringMaker<retrofx::test::Pixels> {
    static std::string convert(const retrofx::test::Pixels& pixels) {
        return "a picture of " + to_string(pixels.size());
    }
};
