// A preset's own tracks, and the sounds of generated scenes.

#include "effects/audio/tones.h"
#include "support/render/scene.h"

namespace retrofx::test {

TEST_CASE_METHOD(Scratch, "a list of tracks is mixed, each with its own animated volume") {
    write_tone("flat.mkv", "0.25");
    const std::vector<float> audio =
        render_audio(R"({"source": {"type": "color"}, "duration": 3, "audio": [
        {"path": "flat.mkv", "volume": {"keys": [[0, 0], [2, 1]]}}, {"path": "flat.mkv", "offset": 1}]})");
    CHECK(heard_at(audio, 0.5) == Approx(0.0625));
    CHECK(heard_at(audio, 1.5) == Approx(0.1875 + 0.25));
    CHECK(heard_at(audio, 2.5) == Approx(0.25));
}

TEST_CASE_METHOD(Scratch, "music ducks while the footage is heard") {
    write_tone("in.mkv", "0.3*sin(2*PI*1000*t)*between(t,1,2)", 4);
    write_tone("music.mkv", "0.1*sin(2*PI*300*t)", 4);
    const std::vector<float> audio =
        render_audio(R"({"source": "in.mkv", "audio": {"path": "music.mkv", "duck": 12}})");
    const auto music_db = [&](double from) {
        return decibels(std::abs(tone_in(audio, 300, from, from + 0.5)));
    };
    CHECK(music_db(0.25) == Approx(-20).margin(0.01));
    CHECK(music_db(1) == Approx(-32).margin(0.1));
    CHECK(music_db(3) == Approx(-20).margin(0.01));
}

TEST_CASE_METHOD(Scratch, "music goes through the effects only if it asks") {
    write_tone("flat.mkv", "0.3");
    const std::string preset =
        R"({"source": {"type": "color"}, "duration": 1, "audio": {"path": "flat.mkv"},
        "effects": [{"type": "crush", "bits": 2}]})";
    CHECK(heard_at(render_audio(preset), 0.5) == Approx(0.3));
    CHECK(heard_at(render_audio(preset, {.sets = {"audio.through_effects=true"}}), 0.5) ==
          Approx(0.5));
}

TEST_CASE("a generated scene is silent unless asked, and then sounds when its picture changes") {
    const auto check = [](const std::string& preset, const std::string& volume, double from,
                          double until) {
        CAPTURE(preset);
        CHECK(compose(preset, {.sets = {"duration=4"}}).audio == nullptr);
        const std::vector<float> audio =
            render_audio(preset, {.sets = {"duration=4", volume + "=1"}});
        CHECK(rms_db(audio, 0, from - 0.05) < -200);
        CHECK(rms_db(audio, from, until) > -40);
        CHECK(rms_db(audio, 3, 4) < -200);
    };
    const std::string black = R"({"type": "color"})";
    check(
        chain(R"({"type": "terminal", "prompt": "", "script": [{"wait": 1}, {"input": "hello"}]})"),
        "source.volume", 1, 1.5);
    check(chain(black, R"({"type": "power", "on": 1})"), "power.volume", 1, 1.3);
    check(chain(black, R"({"type": "glitch", "at": 1})"), "glitch.volume", 1, 1.2);
    check(chain(R"({"type": "timeline", "clips": [{"source": {"type": "color"}, "duration": 1},
              {"source": {"type": "color"}, "duration": 3, "transition": {"type": "static"}}]})"),
          "source.clips.1.transition.volume", 1, 1.5);
}

}  // namespace retrofx::test
