// What the effect "shader" does for every format.

#include "base/strings.h"
#include "io/pending_file.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

/// Red from the sampler `one`, and green from `two`.
struct TwoSamplers : Scratch {
    TwoSamplers() {
        write_file("a.glsl", R"(/*{"params": {"one": {"type": "image"}, "two": {"type": "image"}}}*/
            vec4 shade(vec2 uv, Params p) { return vec4(one_color(uv).r, two_color(uv).g, 0, 1); })");
        input.save_png("in.png");
        other.save_png("other.png");
    }

    static std::string preset(const std::string& params) {
        return R"({"source": "in.png", "vars": {"picture": "other.png"},
                   "chains": {"named": {"source": "${picture}"}},
                   "effects": [{"type": "shader", "path": "a.glsl", "params": )" +
               params + "}]}";
    }

    static MatchesImage shows(const Pixels& one, const Pixels& two) {
        return MatchesImage(Pixels::of(one.size(), [&](int x, int y) {
            return Rgba{one.at(x, y).r, two.at(x, y).g, 0};
        }));
    }

    static std::string warnings(const std::string& params) {
        return join(warnings_for(preset(params)), "\n");
    }

    Pixels input = confetti({5, 3}, 1);
    Pixels other = confetti({5, 3}, 2);
};

}  // namespace

TEST_CASE_METHOD(TwoSamplers, "the first unbound sampler gets the input, and others a warning") {
    CHECK_THAT(render(preset("{}")), shows(input, Pixels({5, 3}, kWhite)));
    CHECK_THAT(warnings("{}"), has(R"("two" is unbound)") && !has(R"("one")"));

    CHECK_THAT(render(preset(R"({"one": "other.png"})")), shows(other, input));
    CHECK_THAT(warnings(R"({"one": "other.png"})"), !has("unbound") && !has("not used"));

    CHECK_THAT(warnings(R"({"one": "other.png", "two": "other.png"})"),
               has("the input is not used"));
}

TEST_CASE_METHOD(TwoSamplers, "a sampler takes a path, a source, a chain or the input") {
    for (const std::string written :
         {R"("${picture}")", R"({"type": "image", "path": "other.png"})",
          R"({"type": "chain", "name": "named"})", R"({"source": "other.png"})"}) {
        CAPTURE(written);
        CHECK_THAT(render(preset(R"({"one": "input", "two": )" + written + '}')),
                   shows(input, other));
    }
    CHECK_THAT(render(preset(R"({"one": "input", "two": {"source": "input", "effects":
                   [{"type": "layer", "source": "other.png"}]}})")),
               shows(input, other));
    CHECK_THAT(render(preset("{}"), 0, {.sets = {"shader.two=other.png"}}), shows(input, other));
    CHECK_THROWS_WITH(compose(preset(R"({"one": "gone.png"})")), has("gone.png"));
}

TEST_CASE_METHOD(TwoSamplers, "a sampler's chain is animated with the clip") {
    const std::string fading = R"({"two": {"type": "color", "color": [0, "t", 0]}})";
    CHECK_THAT(render(preset(fading), 15), shows(input, Pixels({5, 3}, grey(0.5))));
}

TEST_CASE_METHOD(Scratch, "a shader keeps its chain's time, and counts frames from its own start") {
    write_file("a.glsl",
               "vec4 shade(vec2 uv, Params p) { return vec4(p.time, p.frame / 10.0, 0, 1); }");
    CHECK_THAT(
        render_effect(R"({"type": "shader", "path": "a.glsl", "from": 0.5})", Pixels({1, 1}), 18),
        MatchesImage(Pixels({1, 1}, {0.6, 0.3, 0})));
}

TEST_CASE_METHOD(Scratch, "a sampler's filter and wrap count however it is written") {
    write_file("a.glsl",
               "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel1, vec2(1.1, 0.5)); }");
    const Pixels texture = confetti({3, 1});
    texture.save_png("t.png");
    const auto drawn = [](const std::vector<std::string>& sets) {
        return render(chain(R"({"type": "shader", "path": "a.glsl"})"), 0,
                      {.size = "16x9", .sets = sets})
            .at(0, 0);
    };
    CHECK(drawn({R"(source.iChannel1={"path": "t.png", "filter": "nearest"})"}) ==
          texture.at(0, 0));
    CHECK(drawn({"source.iChannel1=t.png", "source.iChannel1.wrap=clamp"}) == texture.at(2, 0));
}

TEST_CASE_METHOD(Scratch, "a loop's end fades to the frames that lead into a shader's first") {
    write_file("a.glsl",
               "vec4 shade(vec2 uv, Params p) { return vec4(p.time, p.frame / 10.0, 0, 1); }");
    const std::string preset =
        R"({"source": "a.glsl", "size": [1, 1], "fps": 10, "duration": 1, "loop": {"fade": 0.3}})";
    CHECK_THAT(render(preset, 0), MatchesImage(Pixels({1, 1}, {0.3, 0.3, 0})));
}

TEST_CASE_METHOD(Scratch, "a shader that reads the picture warns where it is a source") {
    write_file("a.glsl", "vec4 shade(vec2 uv, Params p) { return input_color(); }");
    CHECK_THAT(warnings_for(R"({"source": "a.glsl"})").at(0), has("a source has none"));
}

TEST_CASE_METHOD(Scratch, "history two frames back follows the input all through a clip") {
    write_file("a.slang", R"(#version 450
#pragma stage vertex
layout(location = 0) in vec4 Position;
void main() { gl_Position = vec4(2.0 * Position.xy - 1.0, 0, 1); }
#pragma stage fragment
layout(set = 0, binding = 1) uniform sampler2D OriginalHistory2;
layout(location = 0) out vec4 color;
void main() { color = texture(OriginalHistory2, vec2(0.5)); })");
    const std::vector<Pixels> frames =
        render_clip(chain(R"({"type": "color", "color": ["frame / 10", 0, 0]})",
                          R"({"type": "shader", "path": "a.slang"})"),
                    {0, 10}, {.sets = {"size=2x2"}});
    for (int frame = 2; frame < 10; ++frame) {
        CHECK_THAT(frames[frame], MatchesImage(Pixels({2, 2}, {(frame - 2) / 10.0, 0, 0})));
    }
}

TEST_CASE_METHOD(Scratch, "a file that is not a shader gets an error") {
    write_file("a.glsl", "void helper() {}");
    CHECK_THROWS_WITH(compose(R"({"source": "a.glsl"})"),
                      has("a.glsl: this is not a shader format"));
    write_file("a.glsl", std::string("\xff\xfe"
                                     "v\0",
                                     4));
    CHECK_THROWS_WITH(compose(R"({"source": "a.glsl"})"), has("UTF-16"));
}

}  // namespace retrofx::test
