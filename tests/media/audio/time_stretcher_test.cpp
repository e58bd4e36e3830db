#include "media/audio/time_stretcher.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <utility>
#include <vector>

#include "base/hash.h"
#include "support/catch.h"

namespace retrofx::media {
namespace {

using Wave = std::function<double(double seconds)>;

double sine(double hertz, double seconds) {
    return std::sin(2 * std::numbers::pi * hertz * seconds);
}

double noise(double seconds) {
    return 2 * unit_hash(7, to_samples(seconds)) - 1;
}

std::vector<StereoSample> stretched(const Wave& wave, double speed, double input_seconds) {
    const auto source = [&, next = 0.0](std::span<StereoSample> out) mutable {
        for (StereoSample& sample : out) {
            const auto value = static_cast<float>(wave(next++ / kSampleRate));
            sample = {value, -value};
        }
    };
    std::vector<StereoSample> out(to_samples(input_seconds / speed));
    TimeStretcher(source, speed).read(out);
    return out;
}

/// The first and the last time at which it is loud.
std::pair<double, double> loud_span(const std::vector<StereoSample>& samples) {
    const auto is_loud = [](StereoSample sample) { return std::abs(sample.left) > 0.15F; };
    const auto first = std::ranges::find_if(samples, is_loud) - samples.begin();
    const auto last = samples.rend() - std::find_if(samples.rbegin(), samples.rend(), is_loud);
    return {static_cast<double>(first) / kSampleRate, static_cast<double>(last) / kSampleRate};
}

TEST_CASE("a note starts and stops on time at any speed") {
    const double speed = GENERATE(0.1, 0.25, 0.5, 0.8, 1.01, 1.5, 2.0, 4.0);
    const double start = GENERATE(0.2, 0.2237);
    const Wave timbre = GENERATE(Wave([](double t) { return sine(1000, t); }), Wave(noise));
    CAPTURE(speed, start);
    const auto note = [&](double t) {
        return (t >= start && t < start + 0.3 ? 0.5 * timbre(t) : 0) + 0.02 * sine(110, t);
    };
    const auto [first, last] = loud_span(stretched(note, speed, 0.6));
    CHECK(first == Approx(start / speed).margin(0.003));
    CHECK(last == Approx((start + 0.3) / speed).margin(0.003));
}

TEST_CASE("a click over noise, and after a codec's pre-echo, is heard once, on time") {
    const double speed = GENERATE(0.1, 0.25, 0.6, 3.0, 10.0);
    CAPTURE(speed);
    const auto click = [](double t) {
        const double hiss = t >= 0.5 && t < 0.5111 ? 0.04 : 0.002;
        return (t >= 0.5111 && t < 0.5131 ? 0.8 * sine(3000, t - 0.5111) : 0) + hiss * noise(t);
    };
    const auto [first, last] = loud_span(stretched(click, speed, 0.8));
    CHECK(first == Approx(0.5111 / speed).margin(0.003));
    CHECK(last - first == Approx(0.002).margin(0.0005));
}

TEST_CASE("a steady tone stays pure, and keeps its level") {
    const double speed = GENERATE(0.01, 0.25, 0.9, 2.0, 100.0);
    const double hertz = GENERATE(60.0, 440.0);
    CAPTURE(speed, hertz);
    const auto out = stretched([&](double t) { return 0.5 * sine(hertz, t); }, speed, 0.5 * speed);
    // Of a pure tone, each sample follows from the two before it.
    const double factor = 2 * std::cos(2 * std::numbers::pi * hertz / kSampleRate);
    double worst = 0;
    double energy = 0;
    const SampleIndex first = to_samples(0.1);
    for (SampleIndex i = first; i < std::ssize(out); ++i) {
        worst = std::max(worst, std::abs(out[i].left - factor * out[i - 1].left + out[i - 2].left));
        energy += out[i].left * out[i].left;
    }
    CHECK(worst < 1e-5);
    CHECK(energy / static_cast<double>(std::ssize(out) - first) == Approx(0.125).epsilon(0.02));
}

}  // namespace
}  // namespace retrofx::media
