#pragma once

#include <cmath>
#include <complex>
#include <numbers>
#include <string>
#include <vector>

#include "support/render/audio.h"
#include "support/scratch.h"

namespace retrofx::test {

/// Writes a black video whose audio is one of FFmpeg's expressions.
inline void write_tone(const std::string& name, const std::string& expression, int seconds = 2) {
    ffmpeg("-y -f lavfi -i color=s=16x12:r=30 -f lavfi -i \"aevalsrc='" + expression +
           "':s=48000\" -t " + std::to_string(seconds) + " -c:v ffv1 -c:a pcm_f32le " + name);
}

/// The amplitude and phase of one frequency, between two times in seconds.
inline std::complex<double> tone_in(const std::vector<float>& audio, double hertz, double from,
                                    double until) {
    std::complex<double> sum;
    for (auto i = std::lround(48000 * from); i < std::lround(48000 * until); ++i) {
        sum += std::polar(1.0, -2 * std::numbers::pi * hertz * static_cast<double>(i) / 48000) *
               static_cast<double>(audio.at(i));
    }
    return sum / (24000 * (until - from));
}

inline double decibels(double amplitude) {
    return 20 * std::log10(amplitude + 1e-12);
}

inline double rms_db(const std::vector<float>& audio, double from, double until) {
    double sum = 0;
    for (auto i = std::lround(48000 * from); i < std::lround(48000 * until); ++i)
        sum += audio.at(i) * audio.at(i);
    return decibels(std::sqrt(sum / (48000 * (until - from))));
}

}  // namespace retrofx::test
