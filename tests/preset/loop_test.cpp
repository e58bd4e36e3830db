#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "io/pending_file.h"
#include "support/render/audio.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

/// Two seconds at 10 frames a second. Frame N is grey at 10 * N, and the audio rises to 0.8.
struct Footage : Scratch {
    Footage() {
        ffmpeg(
            "-f lavfi -i 'color=s=8x6:r=10:d=2,format=gbrp,geq=r=10*N:g=10*N:b=10*N' "
            "-f lavfi -i 'aevalsrc=0.4*t:s=48000:d=2' -c:v ffv1 -c:a pcm_f32le count.mkv");
    }
};

constexpr const char* kCount = R"({"source": "count.mkv"})";

/// Each frame's red, in steps of 8 bits.
std::vector<long> levels(const std::string& preset, std::vector<std::string> sets) {
    std::vector<long> reds;
    for (const Pixels& frame : render_all(preset, {.sets = std::move(sets)})) {
        reds.push_back(std::lround(255 * frame.at(0, 0).r));
    }
    return reds;
}

std::vector<float> audio_of(const std::string& preset, std::vector<std::string> sets) {
    return render_audio(preset, {.sets = std::move(sets)});
}

/// Includes the jump from the last sample back to the first.
float largest_jump(const std::vector<float>& audio) {
    float largest = std::abs(audio.front() - audio.back());
    for (std::size_t i = 1; i < audio.size(); ++i) {
        largest = std::max(largest, std::abs(audio[i] - audio[i - 1]));
    }
    return largest;
}

/// Footage, a user's keys, a part with its own times, randomness, and both kinds of history.
constexpr const char* kBusy = R"({"source": "count.mkv", "effects": [
    {"type": "layer", "from": 0.4, "until": 0.9, "opacity": 0.5,
     "source": {"type": "test_card", "speed": "1 + t"}, "effects": [{"type": "lcd"}]},
    {"type": "vignette", "strength": {"keys": [[0, 0], [1, 1]]}},
    {"type": "noise"}, {"type": "afterglow", "persistence": 0.3}, {"type": "lcd"}]})";

}  // namespace

TEST_CASE_METHOD(Footage, "footage fades into the start that it kept back") {
    // Three frames ease in at 5/32, 1/2 and 27/32, from frames 17 to 19 to frames 0 to 2.
    CHECK(levels(kCount, {"loop.fade=0.3"}) == std::vector<long>{30, 40, 50, 60, 70, 80, 90, 100,
                                                                 110, 120, 130, 140, 150, 160, 143,
                                                                 95, 47});
    CHECK(levels(kCount, {"loop.fade=0.1", "source.trim=1:1.5"}) ==
          std::vector<long>{110, 120, 130, 120});
    CHECK(levels(kCount, {"loop.fade=0.1", "duration=0.5", "source.speed=2"}) ==
          std::vector<long>{20, 40, 60, 80, 50});
    CHECK(compose(kCount, {.sets = {"loop=fade"}}).frame_count == 15);
    CHECK(compose(kCount, {.sets = {"loop=fade", "source.trim=0:0.8"}}).frame_count == 6);
    CHECK(compose(kCount, {.sets = {"loop=fade", "source.trim=0:0.1"}}).frame_count == 1);
}

TEST_CASE_METHOD(Footage, "only footage that plays at time 0 keeps its start back") {
    const std::string clips = R"({"source": {"type": "timeline", "clips": [
        {"source": {"path": "count.mkv", "trim": [0, 0.4]}},
        {"source": {"path": "count.mkv", "trim": [1, 1.3]}}]}})";
    CHECK(levels(clips, {"loop.fade=0.1"}) == std::vector<long>{10, 20, 30, 100, 110, 60});
    const std::string late =
        chain(R"("count.mkv")", R"({"type": "layer", "source": "count.mkv", "from": 0.2})");
    CHECK(levels(late, {"loop.fade=0.1", "duration=0.6"}) ==
          std::vector<long>{10, 20, 0, 10, 20, 15});
}

TEST_CASE("keys keep their times and their length under a fade, and bounce whole") {
    const std::string keyed = R"({"size": "2x2", "fps": 10, "duration": 0.5, "source":
        {"type": "color", "color": {"keys": [[0, "#140000"], [0.4, "#640000"]]}}})";
    CHECK(levels(keyed, {"loop=true"}) == std::vector<long>{20, 40, 60, 80, 100});
    CHECK(levels(keyed, {"loop.fade=0.1"}) == std::vector<long>{20, 40, 60, 80, 60});
    CHECK(levels(keyed, {"loop=bounce"}) == std::vector<long>{20, 40, 60, 80, 100, 80, 60, 40});
}

TEST_CASE_METHOD(Footage, "a bounce shows neither end twice, and mirrors from and until") {
    CHECK(levels(kCount, {"loop=bounce", "source.trim=1:1.4"}) ==
          std::vector<long>{100, 110, 120, 130, 120, 110});
    CHECK(levels(kCount, {"loop=bounce", "duration=0.1"}) == std::vector<long>{0});

    const std::string marked = chain(R"("count.mkv")", R"(
        {"type": "layer", "source": {"type": "color", "color": "red"}, "from": 0.1, "until": 0.3},
        {"type": "layer", "source": {"type": "color", "color": "#700"}, "from": 0.4})");
    CHECK(levels(marked, {"loop=bounce", "duration=0.6"}) ==
          std::vector<long>{0, 255, 255, 30, 119, 119, 119, 30, 255, 255});
}

TEST_CASE("what repeats runs on forwards through a fade and a bounce, undimmed") {
    const std::string repeating =
        chain(R"({"type": "test_card", "speed": "0.8"})",
              R"({"type": "noise", "amount": 0.3}, {"type": "vhs", "every": 0.5},
                 {"type": "glitch", "every": 0.6, "steps": 8}, {"type": "shake"})");
    const auto frames_of = [&](const std::string& loop, const std::string& duration) {
        return render_all(repeating, {.sets = {"size=32x24", "fps=10", loop, duration}});
    };
    const std::vector<Pixels> plain = frames_of("loop=true", "duration=1.2");
    const std::vector<Pixels> faded = frames_of("loop=fade", "duration=1.2");
    const std::vector<Pixels> bounced = frames_of("loop=bounce", "duration=0.7");
    for (std::size_t i = 0; i < 12; ++i) {
        CAPTURE(i);
        CHECK_THAT(faded.at(i), MatchesImage(plain.at(i)));
        CHECK_THAT(bounced.at(i), MatchesImage(plain.at(i)));
    }
}

TEST_CASE_METHOD(Footage, "a loop's frames are the same alone, and its trails close") {
    const Flags flags{.size = "32x24", .sets = {GENERATE("loop=fade", "loop=bounce")}};
    preset::Composition clip = compose(kBusy, flags);
    const FrameIndex count = clip.frame_count;
    const std::vector<Pixels> whole =
        render_graph(clip.scene.graph, clip.picture, {0, count + 1}, false, clip.pre_roll());
    CHECK_THAT(whole.back(), MatchesImage(whole.front()));
    for (const FrameIndex frame : {FrameIndex{1}, count / 2 + 1, count - 6, count - 2}) {
        CAPTURE(frame);
        CHECK(render(kBusy, frame, flags) == whole.at(frame));
    }
}

TEST_CASE_METHOD(Footage, "a slow display that opens a bounce lags across the seam too") {
    const auto with_lcd = [](const std::string& more) {
        const std::string lcd = R"({"type": "lcd", "response": 0.15)" + more + '}';
        return render_all(chain(R"("count.mkv")", lcd),
                          {.size = "32x24", .sets = {"loop=bounce", "source.speed=2"}});
    };
    const std::vector<Pixels> always = with_lcd("");
    const std::vector<Pixels> for_a_time =
        with_lcd(GENERATE(R"(, "until": 0.7)", R"(, "until": 1)"));
    CHECK_THAT(for_a_time.back(), MatchesImage(always.back()));
    CHECK_THAT(for_a_time.front(), MatchesImage(always.front()));
}

TEST_CASE("a display slower than its loop is long has settled by frame 0") {
    const std::vector<Pixels> frames = render_all(
        chain(R"({"type": "color", "color": "white"})", R"({"type": "lcd", "response": 1})"),
        {.size = "16x16", .sets = {"size=4x4", "fps=10", "duration=0.5", "loop=true"}});
    CHECK_THAT(frames.back(), MatchesImage(frames.front()));
}

TEST_CASE_METHOD(Footage, "audio fades and bounces with the video, with no jump") {
    const std::string as_track = R"({"source": {"path": "count.mkv", "volume": 0},
                                     "audio": "count.mkv"})";
    CHECK(largest_jump(audio_of(kCount, {"loop=true"})) > 0.7);
    for (const std::string& preset : {std::string(kCount), as_track}) {
        const std::vector<float> faded = audio_of(preset, {"loop=fade"});
        CHECK(heard_at(faded, 0.5) == Approx(0.4));
        CHECK(heard_at(faded, 1.25) == Approx((0.7 + 0.1) / 2));
        CHECK(largest_jump(faded) < 1e-3);
    }

    const std::vector<float> bounced = audio_of(kCount, {"loop=bounce"});
    CHECK(heard_at(bounced, 1) == Approx(0.4));
    CHECK(heard_at(bounced, 3.3) == Approx(0.2).margin(1e-4));
    CHECK(largest_jump(bounced) < 1e-3);
    // The preset's own track plays on, here to its end.
    const std::vector<float> track = audio_of(as_track, {"loop=bounce", "duration=1"});
    CHECK(heard_at(track, 1.5) == Approx(0.6));
}

TEST_CASE_METHOD(Footage, "an included preset fades or bounces, and repeats while it shows") {
    const std::string outer = R"({"source": {"type": "preset", "path": "inner.json"}})";
    write_file("inner.json", R"({"loop": "bounce", "source": {"type": "timeline", "clips": [
        {"source": {"path": "count.mkv", "trim": [0.1, 0.3]}},
        {"source": {"path": "count.mkv", "trim": [1, 1.2]}}]}})");
    CHECK(compose(outer).scene.warnings.empty());
    CHECK(levels(outer, {}) == std::vector<long>{10, 20, 100, 110, 100, 20});
    CHECK(levels(outer, {"duration=1"}) ==
          std::vector<long>{10, 20, 100, 110, 100, 20, 10, 20, 100, 110});
    CHECK(levels(outer, {"source.trim=0.3:0.5", "duration=0.4"}) ==
          std::vector<long>{110, 100, 100, 100});
    CHECK(levels(outer, {"loop=bounce"}) ==
          std::vector<long>{10, 20, 100, 110, 100, 20, 100, 110, 100, 20});
    const std::string later = R"({"source": {"type": "timeline", "clips": [
        {"source": {"path": "count.mkv", "trim": [1.9, 2]}},
        {"source": {"type": "preset", "path": "inner.json"}}]}})";
    CHECK(levels(later, {}) == std::vector<long>{190, 10, 20, 100, 110, 100, 20});

    write_file("inner.json",
               R"({"loop": {"fade": 0.1}, "source": {"path": "count.mkv", "trim": [1, 1.5]}})");
    CHECK(levels(outer, {}) == std::vector<long>{110, 120, 130, 120});
    CHECK(levels(outer, {"duration=0.8"}) ==
          std::vector<long>{110, 120, 130, 120, 110, 120, 130, 120});
    CHECK_THROWS_WITH(compose(outer, {.sets = {"duration=500"}}), has("limit of 1000 times"));

    write_file("inner.json", R"({"loop": "bounce", "source": "count.mkv"})");
    const std::vector<float> audio = audio_of(outer, {"duration=7.6"});
    CHECK(heard_at(audio, 3.3) == Approx(0.2).margin(1e-4));
    CHECK(heard_at(audio, 3.8 + 1) == Approx(0.4));
    CHECK(largest_jump(audio) < 1e-3);
}

TEST_CASE_METHOD(Footage, "a loop that cannot be made says why") {
    const auto with = [](const std::string& set) { return compose(kCount, {.sets = {set}}); };
    CHECK_THROWS_WITH(with("loop.fade=1.1"), has("allows a fade of at most 1 s"));
    CHECK_THROWS_WITH(with("loop=bounse"), has(R"("bounce")"));
    CHECK_THROWS_WITH(with("loop=yes"), has("true or false"));
    CHECK_THROWS_WITH(with("loop.fades=1"), has(R"("fade")"));
    CHECK_THROWS_AS(with("loop.fade=0"), InputError);
    CHECK(compose("demo", {.sets = {"loop.fade=1"}}).fade_frames == 30);
}

}  // namespace retrofx::test
