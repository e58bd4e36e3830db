#pragma once

// Helpers shared by the colour effects' tests.

#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.h"
#include "effects/color_tables/palette.h"
#include "support/render/render.h"

namespace retrofx::test {

using effects::Rgb;

inline Rgb packed(Rgba color) {
    const auto byte = [](double level) { return static_cast<unsigned>(std::lround(255 * level)); };
    return effects::pack_rgb(byte(color.r), byte(color.g), byte(color.b));
}

inline Rgba unpacked(Rgb color) {
    const auto [red, green, blue] = effects::channels_of(color);
    return {red, green, blue};
}

inline std::set<Rgb> colors_in(const Pixels& pixels) {
    std::set<Rgb> colors;
    for (const Rgba pixel : pixels.all()) colors.insert(packed(pixel));
    return colors;
}

inline const std::vector<Rgb>& builtin(std::string_view name) {
    return std::ranges::find(effects::builtin_palettes(), name, &effects::NamedPalette::name)
        ->palette.colors;
}

inline Pixels strip(const std::vector<Rgb>& colors) {
    return Pixels::of({static_cast<int>(colors.size()), 1},
                      [&](int x, int) { return unpacked(colors[x]); });
}

inline Pixels grey_ramp() {
    return Pixels::of({256, 1}, [](int x, int) { return grey(x / 255.0); });
}

/// Enlarges each pixel to a patch, applies the effect, and returns each patch's mean.
inline Pixels patch_means(const std::string& effect, const Pixels& input, int side) {
    const Pixels result = render_effect(effect, input.enlarged(side));
    return Pixels::of(input.size(), [&](int x, int y) {
        return result.cropped({x * side, y * side}, {side, side}).mean();
    });
}

template <typename Function>
Pixels mapped(const Pixels& input, Function function) {
    return Pixels::of(input.size(), [&](int x, int y) { return function(input.at(x, y)); });
}

template <typename Function>
Pixels mapped_channels(const Pixels& input, Function function) {
    return mapped(input, [&](Rgba c) {
        const auto each = [&](double level) { return std::clamp(function(level), 0.0, 1.0); };
        return Rgba{each(c.r), each(c.g), each(c.b), c.a};
    });
}

template <typename Work>
void check_refusal(Work work, const std::string& part) {
    std::string message;
    try {
        work();
    } catch (const InputError& error) {
        message = error.what();
    }
    CAPTURE(message, part);
    CHECK(message.find(part) != std::string::npos);
}

}  // namespace retrofx::test
