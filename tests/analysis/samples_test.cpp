#include "analysis/samples.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <vector>

#include "analysis/footage_loop.h"
#include "base/error.h"
#include "support/catch.h"

namespace retrofx::test {
namespace {

/// A 720p clip at 60 frames a second, which counts the frames that a decoder would decode.
struct CountedClip {
    double key_interval = 2;
    std::function<int(double)> luma = [](double seconds) { return 100 + seconds; };
    std::vector<double> times;
    double decoded = 0;

    double key_before(double seconds) const { return seconds - std::fmod(seconds, key_interval); }

    ImagePtr read(double seconds) {
        decoded +=
            1 + 60 * (seconds - std::max(key_before(seconds), times.empty() ? 0 : times.back()));
        times.push_back(seconds);
        Image frame({1280, 720});
        std::ranges::fill(frame.bytes(), std::clamp(luma(seconds), 0, 255));
        for (std::size_t i = 3; i < frame.bytes().size(); i += 4) frame.bytes()[i] = 255;
        // Something moves in every frame that is not black.
        if (luma(seconds) > 0) frame.row(static_cast<int>(times.size()))[1] = 0;
        return std::make_shared<const Image>(std::move(frame));
    }

    analysis::Samples sample(double from, double until) {
        return analysis::sample_frames(
            {.area = {{}, {1280, 720}},
             .from = from,
             .until = until,
             .fps = Rational{60, 1},
             .open = [this] { return std::bind_front(&CountedClip::read, this); },
             .key_frames_before =
                 [this](std::vector<double> wanted) {
                     for (double& time : wanted) time = key_before(time);
                     return wanted;
                 }});
    }
};

TEST_CASE("samples spread over the trimmed clip, at its key frames") {
    CountedClip clip{.luma = [](double) { return 100; }};
    CHECK(clip.sample(601, 3600).size() == 6);
    CHECK(clip.times.front() >= 601);
    CHECK(clip.times.front() < 1200);
    CHECK(clip.times.back() > 3000);
    CHECK(clip.times.back() < 3600);
    CHECK(clip.decoded < 12);
}

TEST_CASE("a clip with few key frames is decoded only a little past them") {
    CountedClip clip{.key_interval = GENERATE(2.0, 1e9)};
    CHECK(clip.sample(0, 4).size() == 6);
    CHECK(clip.decoded < 24);
}

TEST_CASE("sampling goes on through a black opening and a fade-in, but not for ever") {
    CountedClip fade{.key_interval = 1e9,
                     .luma = [](double seconds) { return std::min(200 * (seconds - 1), 200.0); }};
    const analysis::Samples samples = fade.sample(0, 3600);
    REQUIRE_FALSE(samples.empty());
    CHECK(samples.back().row(0)[0] == 200);

    CountedClip black{.key_interval = 1e9, .luma = [](double) { return 0; }};
    CHECK(black.sample(0, 3600).empty());
    CHECK(black.times.back() < 5);
}

TEST_CASE("the samples before damage are kept") {
    CountedClip clip{.luma = [](double seconds) {
        if (seconds > 25) throw InputError("damaged");
        return 100;
    }};
    CHECK_FALSE(clip.sample(0, 60).empty());
}

TEST_CASE("the loop search sees frames in order, whatever their key frames, and none past damage") {
    // A bar crosses the picture every 1.5 s, from 1 s on.
    const auto found = [](double key_interval, double damage) {
        const auto read = [damage](double seconds) {
            if (seconds >= damage && seconds < damage + 0.1) throw InputError("damaged");
            const int frame = static_cast<int>(std::lround(seconds * 30));
            Image image({90, 16});
            for (int i = 0; i < std::ssize(image.bytes()); ++i) {
                const bool is_bar = frame >= 30 && (i / 4 % 90 + 2 * frame) % 90 < 20;
                image.bytes()[i] = is_bar || i % 4 == 3 ? 255 : 0;
            }
            return std::make_shared<const Image>(std::move(image));
        };
        const auto keys = [key_interval](std::vector<double> wanted) {
            for (double& time : wanted) time -= std::fmod(time, key_interval);
            return wanted;
        };
        const analysis::Clip clip{.area = {{}, {90, 16}},
                                  .until = 4,
                                  .fps = Rational{30, 1},
                                  .open = [read] { return read; },
                                  .key_frames_before = keys};
        return analysis::find_loop(clip, 4).loop;
    };
    for (const double key_interval : {0.7, 1.0, 1e9}) {
        CAPTURE(key_interval);
        const auto [from, until] = found(key_interval, 1e9).value();
        CHECK(from >= 1);
        CHECK(until - from == Approx(1.5));
        CHECK_FALSE(found(key_interval, 1.2).has_value());
    }
}

}  // namespace
}  // namespace retrofx::test
