#include "media/color/tone_map.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/color.h"

namespace retrofx::media {
namespace {

constexpr double kWhiteNits = 203;
constexpr double kPeakNits = 1000;
constexpr int kSteps = 4096;

/// A lookup table for a function on [0, 1].
template <typename Result>
struct Curve {
    template <typename Function>
    explicit Curve(Function function) {
        for (int i = 0; i < kSteps; ++i)
            values[i] = static_cast<Result>(function(i / (kSteps - 1.0)));
    }

    Result of_channel(std::uint16_t channel) const { return values[channel / (65536 / kSteps)]; }
    Result operator()(float x) const {
        return values[static_cast<int>(std::clamp(x * kSteps, 0.0F, kSteps - 1.0F))];
    }

    std::array<Result, kSteps> values;
};

double pq_nits(double signal) {
    const double root = std::pow(signal, 1 / 78.84375);
    const double ratio = std::max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root);
    return 10000 * std::pow(ratio, 1 / 0.1593017578125);
}

double hlg_scene_light(double signal) {
    if (signal <= 0.5) return signal * signal / 3;
    return (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

double srgb_level(double light) {
    return std::round(255 * to_encoded(light));
}

/// The gain for a colour, given its brightest component: 1 up to a knee, then Reinhard's curve,
/// scaled so that the peak maps to white.
float roll_off(float brightest) {
    constexpr float kKnee = 0.6F;
    constexpr float kPeak = (static_cast<float>(kPeakNits / kWhiteNits) - kKnee) / (1 - kKnee);
    if (brightest <= kKnee) return 1;
    const float over = std::min((brightest - kKnee) / (1 - kKnee), kPeak);
    return (kKnee + (1 - kKnee) * over * (1 + over / (kPeak * kPeak)) / (1 + over)) / brightest;
}

}  // namespace

Image tone_mapped(const Image& wide, Transfer transfer, const ColorMatrix& to_srgb) {
    static const Curve<float> sdr(to_linear);
    static const Curve<float> pq([](double signal) { return pq_nits(signal) / kWhiteNits; });
    static const Curve<float> hlg(hlg_scene_light);
    // An HLG display raises the scene's luminance to the power of 1.2.
    static const Curve<float> hlg_gain(
        [](double luminance) { return std::pow(luminance, 0.2) * kPeakNits / kWhiteNits; });
    static const Curve<std::uint8_t> srgb(srgb_level);

    const Curve<float>& to_light = transfer == Transfer::Pq    ? pq
                                   : transfer == Transfer::Hlg ? hlg
                                                               : sdr;
    const ColorMatrix m = to_srgb;  // A copy cannot alias the pixels.
    Image image(wide.size());
    const auto* in = wide.row<std::uint16_t>(0);
    std::uint8_t* out = image.row(0);
    for (std::int64_t left = wide.size().area(); left > 0; --left, in += 4, out += 4) {
        const float r = to_light.of_channel(in[0]);
        const float g = to_light.of_channel(in[1]);
        const float b = to_light.of_channel(in[2]);
        const float red = m[0] * r + m[1] * g + m[2] * b;
        const float green = m[3] * r + m[4] * g + m[5] * b;
        const float blue = m[6] * r + m[7] * g + m[8] * b;

        float gain = 1;
        if (transfer == Transfer::Hlg)
            gain = hlg_gain(0.2126F * red + 0.7152F * green + 0.0722F * blue);
        if (transfer != Transfer::Srgb) gain *= roll_off(gain * std::max({red, green, blue}));
        out[0] = srgb(gain * red);
        out[1] = srgb(gain * green);
        out[2] = srgb(gain * blue);
        out[3] = static_cast<std::uint8_t>(in[3] >> 8U);
    }
    return image;
}

}  // namespace retrofx::media
