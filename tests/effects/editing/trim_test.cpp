#include <cstddef>
#include <string>
#include <vector>

#include "effects/examples.h"
#include "media/audio/mixer.h"
#include "support/render/scene.h"

namespace retrofx::test {
namespace {

std::vector<Pixels> render_small(const std::string& preset, std::vector<std::string> sets) {
    sets.insert(sets.begin(), {"size=48x36", "fps=5"});
    return render_all(preset, {.sets = sets});
}

constexpr const char* kTimeline = R"({"type": "timeline", "clips": [
    {"source": {"type": "color", "color": "red"}, "duration": 0.4},
    {"source": {"path": "frames", "fps": 10}, "duration": 0.8, "fade": 0.6},
    {"source": {"type": "chain", "name": "atlas"}, "duration": 0.6, "fade": 0.4},
    {"source": {"type": "color", "color": "blue"}, "duration": 0.4, "fade_out": 0.4}]})";

TEST_CASE_METHOD(ExampleFiles, "a trim of any source is that part of the whole, and then holds") {
    write_file("inner.json", R"({"source": {"type": "test_card"}, "size": [24, 18], "duration": 3,
        "effects": [{"type": "noise", "amount": "progress"}, {"type": "vignette", "from": 1, "until": 1.6}]})");
    const std::string source = GENERATE(
        as<std::string>{}, kTimeline, R"({"type": "test_card", "speed": "1 + t"})",
        R"({"type": "chain", "name": "atlas"})", R"({"type": "preset", "path": "inner.json"})",
        R"({"type": "color", "color": {"keys": [[0, "red"], ["duration", "blue"]]}})",
        R"({"type": "terminal", "script": [{"print": "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG"}]})",
        R"({"path": "frames/1.png"})");
    CAPTURE(source);
    const std::vector<Pixels> whole = render_small(as_source(source), {"duration=2"});
    const std::vector<Pixels> part =
        render_small(as_source(source), {"duration=2", "source.trim=0.6:1.6"});
    for (std::size_t i = 0; i < 10; ++i) {
        CAPTURE(i);
        CHECK_THAT(part.at(i), MatchesImage(whole.at(i < 5 ? 3 + i : 7)));
    }
    CHECK(compose(as_source(source), {.sets = {"fps=5", "source.trim=0.6:1.6"}}).frame_count == 5);
}

TEST_CASE_METHOD(ExampleFiles, "a trimmed timeline bounces between the ends of its trim") {
    const std::vector<Pixels> whole = render_small(as_source(kTimeline), {});
    const std::vector<Pixels> part =
        render_small(as_source(kTimeline), {"source.trim=0.2:1.2", "loop=bounce"});
    REQUIRE(part.size() == 8);
    for (std::size_t i = 0; i < 8; ++i) {
        CAPTURE(i);
        CHECK_THAT(part[i], MatchesImage(whole.at(i < 5 ? 1 + i : 9 - i)));
    }
}

TEST_CASE("trimmed parts of a named chain play from the starts of their clips") {
    const std::vector<Pixels> whole =
        render_small(as_source(R"({"type": "chain", "name": "atlas"})"), {});
    const std::vector<Pixels> cut = render_small(as_source(R"({"type": "timeline", "clips": [
        {"source": {"type": "chain", "name": "atlas", "trim": [2, 2.4]}},
        {"source": {"type": "chain", "name": "atlas", "trim": [0, 0.4]}}]})"),
                                                 {});
    CHECK((cut == std::vector{whole[10], whole[11], whole[0], whole[1]}));
}

TEST_CASE_METHOD(Scratch,
                 "--trim keeps a scene's layers, effects and music in step with its source") {
    ffmpeg("-f lavfi -i aevalsrc=0.1*t:s=48000:d=4 -c:a pcm_f32le ramp.wav");
    write_file("scene.json", R"({"size": [48, 36], "fps": 5, "duration": 3, "audio": "ramp.wav",
        "source": {"type": "test_card"}, "effects": [{"type": "noise", "amount": "progress"},
            {"type": "layer", "source": {"type": "test_card"}, "scale": 0.5, "from": 0.4, "until": 1.6}]})");
    const std::vector<Pixels> whole = render_clip(read_file("scene.json"), {5, 10});
    const preset::Composition part =
        preset::compose(preset::load({.preset = "scene.json", .trim = "1:2"}));
    CHECK((render_graph(part.scene.graph, part.picture, {0, part.frame_count}) == whole));
    std::vector<media::StereoSample> first(1);
    media::AudioMixer(part.audio).read(0, first);
    CHECK(first[0].left == Approx(0.1));
}

TEST_CASE("a trim on the command line cuts the preset's duration, and one in the file does not") {
    const auto frames = [](const std::string& source, std::vector<std::string> sets) {
        return compose(R"({"fps": 10, "duration": 5, "source": )" + source + '}',
                       {.sets = std::move(sets)})
            .frame_count;
    };
    CHECK(frames(R"({"type": "color", "trim": [1, 3]})", {}) == 50);
    CHECK(frames(R"({"type": "color"})", {"source.trim=1:3"}) == 20);
    CHECK(frames(R"({"type": "color"})", {"source.trim=1:"}) == 40);
    CHECK(frames(R"({"type": "color"})", {"source.trim=1:9"}) == 50);
    CHECK_THROWS_WITH(frames(R"({"type": "color"})", {"source.trim=6:"}), has("only 5 s long"));
}

}  // namespace
}  // namespace retrofx::test
