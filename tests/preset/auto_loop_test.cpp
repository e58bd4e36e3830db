#include <string>
#include <vector>

#include "io/pending_file.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

/// Four seconds at 10 frames a second. After a black second, a wave scrolls with a period of 1.6 s.
struct Wave : Scratch {
    Wave() {
        ffmpeg(
            "-f lavfi -i 'color=s=32x16:r=10:d=4,format=gray,"
            "geq=if(lt(N\\,10)\\,0\\,128+100*sin(X/3+PI*N/8))' -c:v ffv1 wave.mkv");
    }
};

constexpr const char* kWave = R"({"source": "wave.mkv", "loop": "auto"})";

}  // namespace

TEST_CASE_METHOD(Wave, "loop auto keeps one period of the footage") {
    const std::vector<Pixels> loop = render_all(kWave, {});
    REQUIRE(loop.size() == 16);
    const double start = compose(kWave).source_timing.start;
    CHECK(start >= 1);
    CHECK((render_all(kWave, {.sets = {"loop=true", "duration=1.6",
                                       "source.trim=" + std::to_string(start) + ':'}}) == loop));
    CHECK((render(kWave, 15) == loop.back()));

    CHECK(compose(kWave, {.sets = {"source.speed=2"}}).frame_count == 8);
    CHECK(compose(kWave, {.sets = {"fps=5"}}).frame_count == 8);
    CHECK(compose(kWave, {.sets = {"duration=3.5"}}).frame_count == 16);

    write_file("inner.json", kWave);
    const std::vector<Pixels> twice = render_all(
        chain(R"({"type": "preset", "path": "inner.json"})"), {.sets = {"duration=3.2"}});
    CHECK((twice.at(3) == loop[3] && twice.at(19) == loop[3]));
}

TEST_CASE_METHOD(Wave, "loop auto falls back on a fade, and says so") {
    for (const char* set : {"source.trim=0:2", "duration=2", R"(source={"type": "test_card"})"}) {
        CAPTURE(set);
        const preset::Composition composition = compose(kWave, {.sets = {set}});
        CHECK(composition.fade_frames > 0);
        REQUIRE(composition.scene.choices.size() == 1);
        CHECK_THAT(composition.scene.choices.front().message, has("fades"));
    }
}

}  // namespace retrofx::test
