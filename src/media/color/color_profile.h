#pragma once

#include <array>
#include <string>

#include "base/image.h"
#include "io/input_file.h"

namespace retrofx::media {

/// Whether a reader converts colours to sRGB, or returns them as stored because they are data.
enum class ProfileUse { Apply, Ignore };

enum class Transfer { Srgb, Gamma, Pq, Hlg };

/// CIE x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;
constexpr Chromaticities kSrgbPrimaries{0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};

/// The colour space that a file states. The default is sRGB.
struct ColorProfile {
    std::string icc;  ///< An ICC profile, which overrides `primaries` and `transfer`.
    Chromaticities primaries = kSrgbPrimaries;
    Transfer transfer = Transfer::Srgb;
    double gamma = 1;  ///< The decoding exponent of Transfer::Gamma.
    bool is_limited_range = false;
    bool is_valid = true;  ///< False if the file's colour metadata is corrupt or unsupported.

    bool operator==(const ColorProfile&) const = default;
};

/// Builds a profile from ITU-T H.273 (CICP) code points. "Unspecified" means sRGB, or BT.2020
/// primaries for HDR.
ColorProfile cicp_profile(int primaries, int transfer);

bool is_hdr(const ColorProfile& profile);
bool is_cmyk(const ColorProfile& profile);

/// Converts an Rgba8 or Rgba16 image to sRGB in `format`, keeping alpha and clipping to sRGB's
/// gamut. An image that is already sRGB keeps its exact values, and HDR is tone-mapped to 8 bits.
/// Throws an InputError that names `file` if the profile cannot be used.
Image to_srgb(Image image, const ColorProfile& profile, PixelFormat format, const InputFile& file);

/// Like to_srgb(), for an image whose four channels are cyan, magenta, yellow and black ink.
Image cmyk_to_srgb(const Image& inks, const ColorProfile& profile, const InputFile& file);

}  // namespace retrofx::media
