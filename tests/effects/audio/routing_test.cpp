// How audio follows its picture through chains, timelines, layers and included presets.

#include <string>
#include <vector>

#include "effects/examples.h"
#include "preset/tables.h"
#include "support/render/audio.h"
#include "support/render/scene.h"

namespace retrofx::test {
namespace {

/// flat.mkv has a level of 0.5 for 4 s, and ramp.mkv a level of 0.1 for each second so far.
struct Footage : ExampleFiles {
    Footage() {
        ffmpeg(
            "-f lavfi -i color=s=16x12:r=10:d=4 -f lavfi -i aevalsrc=0.5:s=48000:d=4 "
            "-f lavfi -i aevalsrc=0.1*t:s=48000:d=4 "
            "-map 0 -map 1 -c:v ffv1 -c:a pcm_f32le flat.mkv "
            "-map 0 -map 2 -c:v ffv1 -c:a pcm_f32le ramp.mkv");
    }
};

std::string timeline(const std::string& clips) {
    return R"({"type": "timeline", "clips": [)" + clips + "]}";
}

/// Each `GAME` in the preset's keys is a source that shows the named chain.
std::string with_game(std::string keys) {
    for (std::size_t at = keys.find("GAME"); at != std::string::npos; at = keys.find("GAME")) {
        keys.replace(at, 4, R"({"type": "chain", "name": "game"})");
    }
    return R"({"chains": {"game": {"source": "ramp.mkv"}}, )" + keys + '}';
}

Approx level(double value) {
    return Approx(value).margin(1e-5);
}

TEST_CASE_METHOD(Footage, "a named chain is heard wherever it is shown, and once") {
    const std::vector<float> alone = render_audio(chain(R"("ramp.mkv")"));
    CHECK((render_audio(with_game(R"("source": )" + timeline(R"({"source": GAME, "duration": 1},
        {"source": GAME, "duration": 1, "fade": 0.4}, {"source": GAME, "duration": 2})"))) ==
           alone));
    CHECK((render_audio(with_game(R"("source": GAME, "effects": [{"type": "layer", "source": GAME},
        {"type": "layer", "source": GAME, "from": 1, "until": 2}])")) == alone));

    const auto interrupted = render_audio(with_game(R"("source": )" + timeline(R"(
        {"source": GAME, "duration": 1, "fade_out": 0.4}, {"source": {"type": "color"}, "duration": 1},
        {"source": GAME, "duration": 2})")));
    CHECK(heard_at(interrupted, 0.8) == level(0.08 / 2));
    CHECK(heard_at(interrupted, 1.5) == 0);
    CHECK(heard_at(interrupted, 3) == level(0.3));

    const auto late = render_audio(with_game(R"("source": {"type": "color"},
        "effects": [{"type": "layer", "source": GAME, "from": 1, "until": 2}])"));
    CHECK(heard_at(late, 0.99) == 0);
    CHECK(heard_at(late, 1.5) == level(0.15));
    CHECK(heard_at(late, 2) == 0);
}

TEST_CASE_METHOD(Footage, "nested fades multiply") {
    const std::string inner = timeline(R"({"source": "flat.mkv", "duration": 2, "fade": 2},
                                          {"source": "flat.mkv", "duration": 2})");
    const auto audio = render_audio(chain(timeline(R"({"fade_out": 3, "source": )" + inner + '}')));
    CHECK(heard_at(audio, 0.5) == level(0.5 * 0.25));
    CHECK(heard_at(audio, 1.6) == level(0.5 * 0.8 * 0.8));
    CHECK(heard_at(audio, 2.5) == level(0.5 * 0.5));
}

TEST_CASE_METHOD(Footage, "a clip's audio fades in, and runs on under the next clip's fade") {
    const auto audio = render_audio(chain(timeline(R"({"source": {"type": "color"}, "duration": 1},
        {"source": "flat.mkv", "duration": 2, "fade": 0.5},
        {"source": {"type": "color"}, "duration": 1, "fade": 0.4})")));
    CHECK(heard_at(audio, 0.99) == 0);
    CHECK(heard_at(audio, 1.25) == level(0.25));
    CHECK(heard_at(audio, 3) == level(0.5));
    CHECK(heard_at(audio, 3.3) == level(0.125));
    CHECK(heard_at(audio, 3.4) == 0);
}

TEST_CASE_METHOD(Footage, "an effect's mix, from and until apply to the audio that it adds") {
    write_file("inner.json", R"({"effects": [{"type": "layer", "source": "flat.mkv"}]})");
    const auto audio = render_audio(chain(
        R"("ramp.mkv")",
        R"({"type": "preset", "path": "inner.json", "from": 1, "until": 3, "mix": "t / 4"})"));
    CHECK(heard_at(audio, 0.5) == level(0.05));
    CHECK(heard_at(audio, 2.05) == level(0.205 + 0.5 * 2.05 / 4));
    CHECK(heard_at(audio, 3.5) == level(0.35));
}

TEST_CASE_METHOD(Footage, "a picture that is only read as data is silent") {
    write_file("two.glsl",
               "void mainImage(out vec4 c, vec2 p) {"
               "c = texture(iChannel0, p) * texture(iChannel1, p); }");
    const std::string effect =
        GENERATE(R"({"type": "layer", "source": {"type": "color"}, "mask": "flat.mkv"})",
                 R"({"type": "monitor", "crawl": {"mask": "flat.mkv"}})",
                 R"({"type": "shader", "path": "two.glsl", "params": {"iChannel1": "flat.mkv"}})");
    CAPTURE(effect);
    CHECK(heard_at(render_audio(chain(R"("ramp.mkv")", effect)), 2) == level(0.2));
    CHECK(compose(chain(R"({"type": "color"})", effect)).audio == nullptr);
}

TEST_CASE_METHOD(Footage, "no effect, and no way to fit a source, loses the audio") {
    for (const effects::Entry* effect : preset::effect_entries()) {
        if (is_audio(*effect)) continue;
        CAPTURE(effect->name);
        const auto audio = render_audio(chain(R"("flat.mkv")", effect->example),
                                        {.sets = {"size=320x240", "duration=0.2"}});
        CHECK(heard_at(audio, 0.1) == 0.5);
    }
    for (const std::string fit : {"contain", "cover", "integer", "world"}) {
        CAPTURE(fit);
        const std::string layer =
            R"({"type": "layer", "source": "ramp.mkv", "region": [1, 1, 4, 4]})";
        const auto audio = render_audio(chain(R"("flat.mkv")", layer),
                                        {.sets = {"size=50x20", "source.fit=" + fit}});
        CHECK(heard_at(audio, 1) == level(0.6));
    }
}

TEST_CASE_METHOD(Footage, "an included preset's audio plays where its source is shown") {
    write_file("inner.json", R"({"source": {"type": "color"}, "duration": 2,
                                 "audio": {"path": "ramp.mkv", "offset": -1, "fade_out": 1}})");
    const std::string inner = R"({"type": "preset", "path": "inner.json"})";
    CHECK((render_audio(chain(inner)) == render_audio(read_file("inner.json"))));
    const auto audio = render_audio(chain(timeline(
        R"({"source": {"type": "color"}, "duration": 1}, {"fade": 1, "source": )" + inner + '}')));
    CHECK(heard_at(audio, 0.5) == 0);
    CHECK(heard_at(audio, 1.5) == level(0.15 / 2));
    CHECK(heard_at(audio, 2.5) == level(0.25 / 2));
    CHECK(compose(chain(R"({"type": "color"})", inner)).audio == nullptr);
}

TEST_CASE_METHOD(Footage, "a trim picks the same part of the audio as of the picture") {
    write_file("inner.json", R"({"source": {"type": "color"}, "audio": "ramp.mkv"})");
    const std::string source = GENERATE(
        timeline(R"({"source": "ramp.mkv", "duration": 2}, {"source": GAME, "duration": 2})"),
        "GAME", R"({"type": "preset", "path": "inner.json"})");
    CAPTURE(source);
    const auto audio = render_audio(with_game(R"("source": )" + source),
                                    {.sets = {"source.trim=1.5:3", "duration=2"}});
    CHECK(heard_at(audio, 0) == level(0.15));
    CHECK(heard_at(audio, 1) == level(0.25));
    CHECK(heard_at(audio, 1.5) == 0);
}

TEST_CASE_METHOD(Footage, "a loud loop closes with no jump in the limiter's gain") {
    const std::vector<float> audio =
        render_audio(chain(R"({"path": "ramp.mkv", "volume": 16, "trim": [0.3, 1]})"),
                     {.sets = {GENERATE("loop.fade=0.1", "loop=bounce")}});
    CHECK(audio.front() == Approx(audio.back()).margin(1e-3));
}

TEST_CASE_METHOD(Scratch, "audio_track picks one track or mixes several") {
    ffmpeg(
        "-f lavfi -i color=s=16x12:r=10:d=1 -f lavfi -i aevalsrc=0.1:d=1 "
        "-f lavfi -i aevalsrc=0.2:d=1 -f lavfi -i aevalsrc=0.4:d=1 -map 0 -map 1 -map 2 -map 3 "
        "-metadata:s:a:2 title=Mic -c:v ffv1 -c:a pcm_f32le obs.mkv -an mute.mkv");
    const auto heard = [](const std::string& value) {
        return heard_at(
            render_audio(chain(R"("obs.mkv")"), {.sets = {"source.audio_track=" + value}}), 0.5);
    };
    CHECK(heard("2") == level(0.2));
    CHECK(heard("1,3") == level(0.5));
    CHECK(heard("[3, 2, 3]") == level(0.6));
    CHECK(heard("all") == level(0.7));
    CHECK_THROWS_WITH(heard("4"), has(R"(has no audio track 4, only 1, 2, 3 "Mic")"));
    for (const char* wrong : {"0", "1.5", "[]", "mic", "1,"}) {
        CHECK_THROWS_WITH(heard(wrong), has("a number from 1"));
    }
    CHECK_THROWS_WITH(compose(chain(R"({"path": "mute.mkv", "audio_track": 1})")),
                      has("it has no audio"));
    const std::string music =
        R"({"source": "mute.mkv", "audio": {"path": "obs.mkv", "audio_track": 3}})";
    CHECK(heard_at(render_audio(music), 0.5) == level(0.4));
}

}  // namespace
}  // namespace retrofx::test
