#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace retrofx::effects {

constexpr std::size_t kMaxPaletteColors = 256;

/// 0xRRGGBB.
using Rgb = std::uint32_t;

/// RGB from 0 to 1, or coordinates in another colour space.
using Vec3 = std::array<double, 3>;

inline Rgb pack_rgb(unsigned red, unsigned green, unsigned blue) {
    return red << 16U | green << 8U | blue;
}

inline std::array<std::uint8_t, 3> bytes_of(Rgb color) {
    return {static_cast<std::uint8_t>(color >> 16U), static_cast<std::uint8_t>(color >> 8U),
            static_cast<std::uint8_t>(color)};
}

inline Vec3 channels_of(Rgb color) {
    const auto [red, green, blue] = bytes_of(color);
    return {red / 255.0, green / 255.0, blue / 255.0};
}

inline double dot3(const Vec3& a, const Vec3& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

struct Palette {
    std::vector<Rgb> colors;
    bool is_ramp = false;  ///< Matched by lightness only, evenly from black to white.
};

struct NamedPalette {
    std::string name;
    Palette palette;
};

const std::vector<NamedPalette>& builtin_palettes();

/// Returns the file's colours, which may include duplicates. Throws InputError.
std::vector<Rgb> read_palette_file(const std::filesystem::path& path);

}  // namespace retrofx::effects
