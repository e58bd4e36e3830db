#include <algorithm>

#include "effects/audio/tones.h"
#include "effects/examples.h"
#include "media/audio/renderer.h"
#include "preset/tables.h"
#include "support/render/scene.h"

namespace retrofx::test {
namespace {

std::vector<float> through(const std::string& effects, const Flags& flags = {}) {
    return render_audio(chain(R"("in.mkv")", effects), flags);
}

double gain_db(const std::string& effect, int hertz) {
    write_tone("in.mkv", "0.1*sin(2*PI*t*" + std::to_string(hertz) + ')', 1);
    return decibels(std::abs(tone_in(through(effect), hertz, 0.25, 0.75)) / 0.1);
}

}  // namespace

TEST_CASE_METHOD(Scratch, "a tape and a speaker are 3 dB down at the ends of their bands") {
    const std::string tape = R"({"type": "tape", "wow": 0, "flutter": 0, "speed": )";
    CHECK(gain_db(tape + R"("sp"})", 100) == Approx(-3).margin(0.2));
    CHECK(gain_db(tape + R"("sp"})", 1000) == Approx(0).margin(0.2));
    CHECK(gain_db(tape + R"("sp"})", 10'000) == Approx(-3).margin(0.2));
    CHECK(gain_db(tape + R"("ep"})", 5000) == Approx(-3).margin(0.2));

    const std::string handheld = R"({"type": "speaker", "model": "handheld"})";
    CHECK(gain_db(handheld, 800) == Approx(-3).margin(0.3));
    CHECK(gain_db(handheld, 400) - gain_db(handheld, 200) == Approx(18).margin(0.3));
    CHECK(gain_db(R"({"type": "speaker"})", 7500) == Approx(-3).margin(0.5));
}

TEST_CASE_METHOD(Scratch,
                 "a tape hisses at its stated level, but adds no audio where there is none") {
    write_tone("in.mkv", "0");
    CHECK(rms_db(through(R"({"type": "tape"})"), 0.5, 1.5) == Approx(-54).margin(0.3));
    CHECK(compose("vhs").audio == nullptr);
    CHECK(compose("tv").audio == nullptr);
}

TEST_CASE_METHOD(Scratch, "wow bends the pitch by at most its percentage") {
    write_tone("in.mkv", "0.3*sin(2*PI*1000*t)", 8);
    const std::vector<float> audio =
        through(R"({"type": "tape", "wow": 2, "flutter": 0, "hiss": 0})");
    double largest = 0;
    for (int step = 10; step < 790; ++step) {
        const double t = step / 100.0;
        const double turned =
            std::arg(tone_in(audio, 1000, t + 0.01, t + 0.02) / tone_in(audio, 1000, t, t + 0.01));
        largest = std::max(largest, std::abs(turned) / (2 * std::numbers::pi * 0.01));
    }
    CHECK(largest == Approx(19).margin(1.2));
}

TEST_CASE_METHOD(Scratch, "a tape drops out during the picture's tracking fault") {
    write_tone("in.mkv", "0.3*sin(2*PI*1000*t)", 3);
    const std::vector<float> audio =
        through(R"({"type": "vhs", "at": 1, "tracking": 1}, {"type": "tape"})");
    CHECK(rms_db(audio, 0.5, 0.9) == Approx(-13.5).margin(0.2));
    CHECK(rms_db(audio, 1.2, 1.4) < -23);
    CHECK(rms_db(audio, 2.5, 2.9) == Approx(-13.5).margin(0.2));
}

TEST_CASE_METHOD(Scratch, "crush holds each sample, and rounds it") {
    write_tone("in.mkv", "0.9*sin(2*PI*50*t)", 1);
    const std::vector<float> audio = through(R"({"type": "crush", "rate": 8000, "bits": 3})");
    for (int i = 0; i < 960; ++i) {
        const int held = i - i % 6;
        const double exact = 0.9 * std::sin(2 * std::numbers::pi * 50 * held / 48000);
        REQUIRE(audio[i] == Approx(std::round(4 * exact) / 4).margin(1e-6));
    }
}

TEST_CASE_METHOD(Scratch,
                 "the looks leave the audio alone if their var or their strength says so") {
    write_tone("in.mkv", "0.3*sin(2*PI*9000*t)", 1);
    for (const std::string look : {"vhs", "camcorder", "tv"}) {
        CAPTURE(look);
        CHECK((render_audio(look, {.input = "in.mkv"}) != through("")));
        CHECK(
            (render_audio(look, {.input = "in.mkv", .sets = {"vars.audio=false"}}) == through("")));
        CHECK(
            (render_audio(look, {.input = "in.mkv", .sets = {"vars.strength=0"}}) == through("")));
    }
}

TEST_CASE_METHOD(Scratch,
                 "every audio effect gives a part the samples of the whole, and closes a loop") {
    write_tone("in.mkv", "0.3*sin(2*PI*200*t+1)");
    for (const effects::Entry* entry : preset::effect_entries()) {
        if (!is_audio(*entry)) continue;
        CAPTURE(entry->name);
        const std::vector<float> whole = through(entry->example);
        CHECK((whole != through("")));
        std::vector<float> left(1000);
        std::vector<float> right(left.size());
        media::AudioRenderer(compose(chain(R"("in.mkv")", entry->example)).audio, 70'001)
            .read(left, right);
        CHECK(std::equal(left.begin(), left.end(), whole.begin() + 70'001));

        // A filter that started from silence would not yet be at its steady level.
        const std::vector<float> loop = through(entry->example, {.sets = {"loop=true"}});
        float largest_step = 0;
        for (int i = 24'000; i < 72'000; ++i)
            largest_step = std::max(largest_step, std::abs(loop[i + 1] - loop[i]));
        CHECK(std::abs(loop.front() - loop.back()) <= largest_step);
        CHECK(rms_db(loop, 0, 0.005) == Approx(rms_db(loop, 1, 1.005)).margin(0.3));
    }
}

}  // namespace retrofx::test
