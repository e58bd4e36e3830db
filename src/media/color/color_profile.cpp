#include "media/color/color_profile.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <lcms2.h>

#include "base/color.h"
#include "base/interrupt.h"
#include "io/bytes.h"
#include "media/av/demuxer.h"
#include "media/color/tone_map.h"

namespace retrofx::media {
namespace {

using LcmsProfile = std::unique_ptr<void, decltype([](void* each) { cmsCloseProfile(each); })>;
using LcmsTransform = std::unique_ptr<void, decltype([](void* each) { cmsDeleteTransform(each); })>;
using LcmsCurve = std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)>;

constexpr std::size_t kMaxCachedConverters = 8;
constexpr int kMax16 = 65535;
constexpr int kLevel8In16 = 257;

[[noreturn]] void refuse_profile(const InputFile& file, std::string_view problem) {
    refuse(file, fmt::format(R"(its colour profile {}; export it again as sRGB, or give its )"
                             R"(source "color_profile": "ignore" to take its values as sRGB)",
                             problem));
}

std::string_view icc_color_space(const ColorProfile& profile) {
    return bytes_at(profile.icc, 16, 4);
}

LcmsCurve gamma_curve(double gamma) {
    return {cmsBuildGamma(nullptr, gamma), cmsFreeToneCurve};
}

LcmsCurve srgb_curve() {
    constexpr int kIec61966 = 4;
    constexpr std::array kParameters{srgb::kGamma, 1 / srgb::kScale, srgb::kOffset / srgb::kScale,
                                     1 / srgb::kToeSlope, srgb::kToeEndEncoded};
    return {cmsBuildParametricToneCurve(nullptr, kIec61966, kParameters.data()), cmsFreeToneCurve};
}

LcmsProfile rgb_profile(const Chromaticities& xy, const LcmsCurve& curve) {
    const cmsCIExyY white{xy[0], xy[1], 1};
    const cmsCIExyYTRIPLE primaries{{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
    const std::array curves{curve.get(), curve.get(), curve.get()};
    return LcmsProfile(cmsCreateRGBProfile(&white, &primaries, curves.data()));
}

LcmsProfile open_profile(const ColorProfile& profile) {
    if (!profile.icc.empty()) {
        return LcmsProfile(cmsOpenProfileFromMem(profile.icc.data(),
                                                 static_cast<cmsUInt32Number>(profile.icc.size())));
    }
    return rgb_profile(profile.primaries, profile.transfer == Transfer::Gamma
                                              ? gamma_curve(profile.gamma)
                                              : srgb_curve());
}

/// Uses the perceptual intent, as browsers do.
LcmsTransform make_transform(const InputFile& file, const LcmsProfile& from,
                             cmsUInt32Number from_layout, const LcmsProfile& to,
                             cmsUInt32Number to_layout, cmsUInt32Number flags) {
    LcmsTransform transform(from ? cmsCreateTransform(from.get(), from_layout, to.get(), to_layout,
                                                      INTENT_PERCEPTUAL, flags)
                                 : nullptr);
    if (!transform) refuse_profile(file, "is damaged");
    return transform;
}

/// The matrix from linear light in `primaries` to linear sRGB.
ColorMatrix matrix_to_srgb(const InputFile& file, const Chromaticities& primaries) {
    const LcmsTransform transform =
        make_transform(file, rgb_profile(primaries, gamma_curve(1)), TYPE_RGB_FLT,
                       rgb_profile(kSrgbPrimaries, gamma_curve(1)), TYPE_RGB_FLT, 0);
    ColorMatrix m{1, 0, 0, 0, 1, 0, 0, 0, 1};
    cmsDoTransform(transform.get(), m.data(), m.data(), 3);
    return {m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]};
}

/// Whether a 16-bit transform is the identity, within the rounding by which common sRGB profiles
/// differ. Rounded primaries show most in a saturated colour's weakest channel, so that error is
/// measured in linear light.
bool is_identity(const LcmsTransform& transform) {
    constexpr std::array kLevels{0, 4, 12, 32, 64, 128, 192, 255};
    constexpr double kMaxLeak = 0.002;
    const auto light = [](int level) { return to_linear(static_cast<double>(level) / kMax16); };
    for (std::size_t i = 0; i < kLevels.size() * kLevels.size() * kLevels.size(); ++i) {
        std::array<std::uint16_t, 3> in{};
        std::array<std::uint16_t, 3> out{};
        for (std::size_t c = 0, rest = i; c < 3; ++c, rest /= kLevels.size()) {
            in[c] = static_cast<std::uint16_t>(kLevels[rest % kLevels.size()] * kLevel8In16);
        }
        cmsDoTransform(transform.get(), in.data(), out.data(), 1);
        for (std::size_t c = 0; c < 3; ++c) {
            if (std::abs(in[c] - out[c]) <= kLevel8In16) continue;
            if (std::abs(light(in[c]) - light(out[c])) > kMaxLeak * light(std::ranges::max(in))) {
                return false;
            }
        }
    }
    return true;
}

template <typename Channel>
std::span<Channel> channels_of(Image& image) {
    return {image.row<Channel>(0), static_cast<std::size_t>(4 * image.size().area())};
}

Image with_format(Image image, PixelFormat format) {
    if (image.format() == format) return image;
    Image result(image.size(), format);
    if (format == PixelFormat::Rgba16) {
        std::ranges::transform(image.bytes(), result.row<std::uint16_t>(0),
                               [](int level) { return level * kLevel8In16; });
    } else {
        std::ranges::transform(channels_of<std::uint16_t>(image), result.row(0),
                               [](int level) { return (level + kLevel8In16 / 2) / kLevel8In16; });
    }
    return result;
}

Image with_full_range(Image limited) {
    // At any depth, black and white are 16 and 235 in the top byte.
    const int step = limited.format() == PixelFormat::Rgba8 ? kLevel8In16 : 256;
    Image image = with_format(std::move(limited), PixelFormat::Rgba16);
    const std::span channels = channels_of<std::uint16_t>(image);
    for (std::size_t i = 0; i < channels.size(); ++i) {
        if (i % 4 == 3) continue;
        const std::int64_t above_black = std::clamp(channels[i] - 16 * step, 0, 219 * step);
        channels[i] = static_cast<std::uint16_t>(above_black * kMax16 / (std::int64_t{219} * step));
    }
    return image;
}

/// Converts from one profile to sRGB. Each lcms transform is cached, since creating one takes
/// longer than converting a small frame.
class Converter {
public:
    Converter(ColorProfile profile, const InputFile& file)
        : profile_(std::move(profile)), source_(open_profile(profile_)) {
        if (icc_color_space(profile_) == "GRAY") {
            tabulate_gray(file);
        } else if (!is_cmyk(profile_)) {
            is_srgb_ =
                !is_hdr(profile_) && is_identity(make_transform(file, source_, TYPE_RGB_16, srgb_,
                                                                TYPE_RGB_16, cmsFLAGS_NOOPTIMIZE));
            if (profile_.icc.empty()) matrix_ = matrix_to_srgb(file, profile_.primaries);
        }
    }

    const ColorProfile& profile() const { return profile_; }

    Image from_rgba(Image image, PixelFormat format, const InputFile& file) {
        if (is_srgb_) return with_format(std::move(image), format);
        if (!gray_levels_.empty()) return with_format(from_gray(std::move(image), file), format);
        // High-bit-depth video also uses the tone mapper's tables, which are far faster than lcms.
        const bool is_narrowed = image.format() == PixelFormat::Rgba16 && image.format() != format;
        if (is_hdr(profile_) ||
            (is_narrowed && profile_.icc.empty() && profile_.transfer == Transfer::Srgb)) {
            return with_format(tone_mapped(with_format(std::move(image), PixelFormat::Rgba16),
                                           profile_.transfer, matrix_),
                               format);
        }
        const bool is_deep = image.format() == PixelFormat::Rgba16;
        // Transforming in place preserves alpha.
        run(is_deep ? TYPE_RGBA_16 : TYPE_RGBA_8, image, image, file);
        return with_format(std::move(image), format);
    }

    Image from_cmyk(const Image& inks, const InputFile& file) {
        Image image(inks.size(), inks.format());
        std::ranges::fill(image.bytes(), 0xff);  // Makes alpha opaque.
        run(inks.format() == PixelFormat::Rgba16 ? TYPE_CMYK_16 : TYPE_CMYK_8, inks, image, file);
        return image;
    }

private:
    void run(cmsUInt32Number layout, const Image& from, Image& to, const InputFile& file) {
        LcmsTransform& transform = transforms_[layout];
        if (!transform) {
            // lcms would optimise 16 bits into a coarse table, which is off by several 8-bit
            // levels.
            const bool is_deep = to.format() == PixelFormat::Rgba16;
            transform =
                make_transform(file, source_, layout, srgb_, is_deep ? TYPE_RGBA_16 : TYPE_RGBA_8,
                               is_deep ? cmsFLAGS_NOOPTIMIZE : 0);
        }
        for (int y = 0; y < from.size().height; ++y) {
            stop_if_interrupted();
            cmsDoTransform(transform.get(), from.row(y), to.row(y), from.size().width);
        }
    }

    void tabulate_gray(const InputFile& file) {
        const LcmsTransform transform =
            make_transform(file, source_, TYPE_GRAY_16, srgb_, TYPE_RGB_16, cmsFLAGS_NOOPTIMIZE);
        is_srgb_ = true;
        for (int level = 0; level <= kMax16; ++level) {
            const auto in = static_cast<std::uint16_t>(level);
            std::array<std::uint16_t, 3> out{};
            cmsDoTransform(transform.get(), &in, out.data(), 1);
            gray_levels_.push_back(out[1]);
            is_srgb_ = is_srgb_ && std::abs(out[1] - level) <= kLevel8In16;
        }
    }

    Image from_gray(Image gray, const InputFile& file) const {
        Image image = with_format(std::move(gray), PixelFormat::Rgba16);
        const std::span channels = channels_of<std::uint16_t>(image);
        for (std::size_t i = 0; i < channels.size(); i += 4) {
            const std::span rgb = channels.subspan(i, 3);
            if (rgb[0] != rgb[1] || rgb[1] != rgb[2]) {
                refuse_profile(file, "is for grey, but it has colours");
            }
            std::ranges::fill(rgb, gray_levels_[rgb[0]]);
        }
        return image;
    }

    ColorProfile profile_;
    LcmsProfile source_;
    LcmsProfile srgb_{cmsCreate_sRGBProfile()};
    bool is_srgb_ = false;
    ColorMatrix matrix_{};
    std::vector<std::uint16_t> gray_levels_;
    std::map<cmsUInt32Number, LcmsTransform> transforms_;
};

/// Returns a cached converter, so that the frames of a sequence or a video share one.
Converter& converter_for(const ColorProfile& profile, const InputFile& file) {
    if (!profile.is_valid) refuse_profile(file, "is damaged or of an unknown kind");
    thread_local std::deque<Converter> cached;
    const auto found = std::ranges::find(cached, profile, &Converter::profile);
    if (found != cached.end()) return *found;
    if (cached.size() == kMaxCachedConverters) cached.pop_front();
    return cached.emplace_back(profile, file);
}

std::optional<Chromaticities> cicp_primaries(int code) {
    switch (code) {
        case AVCOL_PRI_BT709: return kSrgbPrimaries;
        case AVCOL_PRI_BT470M: return {{0.31, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08}};
        case AVCOL_PRI_BT470BG: return {{0.3127, 0.329, 0.64, 0.33, 0.29, 0.6, 0.15, 0.06}};
        case AVCOL_PRI_SMPTE170M:
        case AVCOL_PRI_SMPTE240M: return {{0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07}};
        case AVCOL_PRI_FILM: return {{0.31, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049}};
        case AVCOL_PRI_BT2020: return {{0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046}};
        case AVCOL_PRI_SMPTE428: return {{1.0 / 3, 1.0 / 3, 1, 0, 0, 1, 0, 0}};
        case AVCOL_PRI_SMPTE431: return {{0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}};
        case AVCOL_PRI_SMPTE432: return {{0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}};
        case AVCOL_PRI_EBU3213: return {{0.3127, 0.329, 0.63, 0.34, 0.295, 0.605, 0.155, 0.077}};
        default: return std::nullopt;
    }
}

ColorProfile profile_with_transfer(int code) {
    switch (code) {
        case AVCOL_TRC_GAMMA22: return {.transfer = Transfer::Gamma, .gamma = 2.2};
        case AVCOL_TRC_GAMMA28: return {.transfer = Transfer::Gamma, .gamma = 2.8};
        case AVCOL_TRC_LINEAR: return {.transfer = Transfer::Gamma, .gamma = 1};
        case AVCOL_TRC_SMPTE428: return {.transfer = Transfer::Gamma, .gamma = 2.6};
        case AVCOL_TRC_SMPTE2084: return {.transfer = Transfer::Pq};
        case AVCOL_TRC_ARIB_STD_B67: return {.transfer = Transfer::Hlg};
        case AVCOL_TRC_LOG:
        case AVCOL_TRC_LOG_SQRT: return {.is_valid = false};
        // The rest are camera curves (OETFs), which computers display as sRGB.
        default: return {.is_valid = code <= AVCOL_TRC_ARIB_STD_B67};
    }
}

}  // namespace

ColorProfile cicp_profile(int primaries, int transfer) {
    ColorProfile profile = profile_with_transfer(transfer);
    if (primaries <= AVCOL_PRI_RESERVED && primaries != AVCOL_PRI_BT709) {
        primaries = is_hdr(profile) ? AVCOL_PRI_BT2020 : AVCOL_PRI_BT709;
    }
    const std::optional<Chromaticities> known = cicp_primaries(primaries);
    profile.primaries = known.value_or(kSrgbPrimaries);
    profile.is_valid = profile.is_valid && known;
    return profile;
}

bool is_hdr(const ColorProfile& profile) {
    return profile.transfer == Transfer::Pq || profile.transfer == Transfer::Hlg;
}

bool is_cmyk(const ColorProfile& profile) {
    return icc_color_space(profile) == "CMYK";
}

Image to_srgb(Image image, const ColorProfile& profile, PixelFormat format, const InputFile& file) {
    if (profile == ColorProfile{}) return with_format(std::move(image), format);
    if (is_cmyk(profile)) refuse_profile(file, "is for CMYK, but its pixels are not plain CMYK");
    Converter& converter = converter_for(profile, file);
    if (profile.is_limited_range) image = with_full_range(std::move(image));
    return converter.from_rgba(std::move(image), format, file);
}

Image cmyk_to_srgb(const Image& inks, const ColorProfile& profile, const InputFile& file) {
    return converter_for(profile, file).from_cmyk(inks, file);
}

}  // namespace retrofx::media
