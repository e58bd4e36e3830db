#include "cli/program.h"
#include "io/pending_file.h"
#include "media/read/image/still.h"
#include "support/render/matches_image.h"

namespace retrofx::test {
namespace {

void write_effect(const std::string& color) {
    write_file("my fx.glsl", R"(/*{"description": "Dims.", "params": {
        "gain": {"type": "number", "default": 1, "min": 0, "max": 2, "help": "How bright."}}}*/
        vec4 shade(vec2 uv, Params p) { return vec4(p.gain * )" +
                                 color + ".rgb, 1); }");
}

Pixels output() {
    return Pixels(media::read_still("out.png"));
}

}  // namespace

TEST_CASE_METHOD(Scratch, "a shader file is a preset, and --set reaches its params by any name") {
    write_effect("input_color()");
    Pixels({3, 2}, grey(0.8)).save_png("in.png");
    for (const std::string name : {"gain", "shader.gain", "shader.params.gain"}) {
        succeed("render 'my fx.glsl' -i in.png -o out.png --set " + name + "=0.5");
        CHECK_THAT(output(), MatchesImage(Pixels({3, 2}, grey(0.4))));
    }
    check_failure(retrofx("render 'my fx.glsl' -o out.png"), 2, "-i FILE");
    check_failure(retrofx("render 'my fx.glsl' -i in.png -o out.png --set gian=1"), 2,
                  R"(did you mean "gain")");
}

TEST_CASE_METHOD(Scratch, "a shader that reads no picture is a source, and warns of an input") {
    write_effect("vec3(1)");
    succeed("render 'my fx.glsl' --size 2x6 -o out.png --set shader.gain=0.2");
    CHECK_THAT(output(), MatchesImage(Pixels({2, 6}, grey(0.2))));
    check_failure(retrofx("render 'my fx.glsl' -i out.png -o other.png"), 0, "input is not used");
}

TEST_CASE_METHOD(Scratch, "describe lists a shader's params, and validate finds its mistakes") {
    write_effect("vec3(1)");
    CHECK_THAT(succeed("describe 'my fx.glsl'"),
               has("Dims.") && has("gain  How bright. (a number from 0 to 2; default 1)"));
    write_effect("nowhere");
    check_failure(retrofx("validate 'my fx.glsl'"), 2, "my fx.glsl:3: 'nowhere'");
}

}  // namespace retrofx::test
