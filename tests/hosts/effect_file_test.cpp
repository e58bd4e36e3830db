#include "io/pending_file.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

constexpr const char* kEffect = R"({"type": "shader", "path": "a.glsl"})";

std::string with_params(const std::string& params) {
    return R"({"type": "shader", "path": "a.glsl", "params": )" + params + '}';
}

void write_effect(const std::string& params, const std::string& body) {
    write_file("a.glsl", R"(/*{"params": {)" + params + "}}*/\nvec4 shade(vec2 uv, Params p) {\n" +
                             body + "\n}\n");
}

void compose_effect(const std::string& effect = kEffect) {
    compose(chain(R"({"type": "color"})", effect));
}

}  // namespace

TEST_CASE_METHOD(Scratch, "an effect file gets each kind of parameter, and the time") {
    // "flat" and "in" are words of GLSL.
    write_effect(R"("flat": {"type": "number", "default": 0.25},
                    "steps": {"type": "integer", "default": 2},
                    "at": {"type": "point", "default": [0, 0.5]},
                    "tint": {"type": "color", "default": "#f00"},
                    "in": {"type": "flag", "default": false},
                    "blend": {"type": "choice", "choices": ["none", "half way"]})",
                 R"(float share = p.blend == kBlendHalfWay ? 0.5 : 1.0;
                    return vec4(p.flat * p.steps * p.tint.r, p.at.y * share, p.in ? p.time : 0.0, 1);)");
    CHECK_THAT(render_effect(kEffect, Pixels({2, 2}), 12),
               MatchesImage(Pixels({2, 2}, {0.5, 0.5, 0})));
    CHECK_THAT(render_effect(with_params(R"({"flat": "t / 4", "in": true, "blend": "half way"})"),
                             Pixels({2, 2}), 12, {.sets = {"shader.steps=3"}}),
               MatchesImage(Pixels({2, 2}, {0.3, 0.25, 0.4})));
}

TEST_CASE_METHOD(Scratch, "an effect file reads the picture in three ways, and two of them fuse") {
    const Pixels input = confetti({5, 3});
    const Pixels mirrored = Pixels::of({5, 3}, [&](int x, int y) { return input.at(4 - x, y); });
    input.save_png("in.png");
    const std::string between = chain(R"("in.png")", std::string(R"({"type": "vignette"}, )") +
                                                         kEffect + R"(, {"type": "vignette"})");

    write_effect("", "return input_color();");
    CHECK_THAT(render_effect(kEffect, input), MatchesImage(input, kExactly));
    CHECK(plan_for(between) == "image, vignette+a.glsl+vignette");

    write_file("a.glsl",
               "vec2 input_position(vec2 uv, Params p) { return vec2(1.0 - uv.x, uv.y); }\n"
               "vec4 shade(vec2 uv, Params p) { return input_color(); }");
    CHECK_THAT(render_effect(kEffect, input), MatchesImage(mirrored));
    CHECK(plan_for(between) == "image, vignette+a.glsl+vignette");

    write_effect("", "return input_texel(ivec2(vec2(1.0 - uv.x, uv.y) * input_size));");
    CHECK_THAT(render_effect(kEffect, input), MatchesImage(mirrored, kExactly));
    CHECK(plan_for(between) == "image, vignette, a.glsl+vignette");
}

TEST_CASE_METHOD(Scratch, "an effect file's names are its own, even twice in one pass") {
    write_file("a.glsl",
               "\xef\xbb\xbf  # include \"lib/color.glsl\"\r\n#define HALF 0.5\r\n"
               "const float r = HALF, time = 1.0, other = 1.0;\r\n"
               "vec4 shade(vec2 uv, Params p) {\r\n"
               "    vec4 color0 = vec4(r * time * other + p.time, 1, 1, 1);\r\n"
               "    return input_color().rgba * color0;\r\n}");
    const Pixels input = confetti({3, 2});
    const Pixels expected = Pixels::of({3, 2}, [&](int x, int y) {
        const Rgba color = input.at(x, y);
        return Rgba{color.r / 4, color.g, color.b};
    });
    CHECK_THAT(render_effect(std::string(kEffect) + ", " + kEffect, input), MatchesImage(expected));
}

TEST_CASE_METHOD(Scratch, "an effect file is drawn once unless it reads the time") {
    const std::string preset = R"({"source": "a.glsl", "size": [8, 4]})";
    write_effect("", "float time = 0.5; return vec4(uv, time, 1);");
    CHECK(detailed_plan_for(preset) == "a.glsl 8x4 once");
    write_effect("", "return vec4(uv, p.time, 1);");
    CHECK(detailed_plan_for(preset) == "a.glsl 8x4 moves");
}

TEST_CASE_METHOD(Scratch, "an effect file's resolution sets the size that it is drawn at") {
    const auto width_at = [](const std::string& resolution) {
        write_file("a.glsl", R"(/*{"resolution": ")" + resolution + R"("}*/
            vec4 shade(vec2 uv, Params p) { return vec4(kSize / 255.0, input_color().ba); })");
        return render_effect(kEffect, Pixels({4, 2}), 0, {.size = "12x6"}).at(0, 0).r * 255;
    };
    CHECK(width_at("grid") == Approx(4));
    CHECK(width_at("output") == Approx(12));
}

TEST_CASE_METHOD(Scratch, "an effect file's mistakes are named at their lines") {
    const auto check = [](const std::string& params, const std::string& body, const char* message) {
        write_effect(params, body);
        CHECK_THROWS_WITH(compose_effect(), has(message));
    };
    check("", "/*\n*/ return nowhere;", "a.glsl:4: 'nowhere'");
    check("", "discard;", "a.glsl:3: an effect cannot discard");
    check("", "#include \"lib/core.glsl\"", "a.glsl:3: an effect can include only");
    check(R"("a": {"type": "number", "default": 2, "max": 1})", "",
          "a.glsl:1:50: the default of a");
    check(R"("a": {"type": "numbre", "default": 2})", "", R"(did you mean "number")");
    check(R"("time": {"type": "flag", "default": true})", "", "cannot name a parameter");

    write_file("a.glsl", R"(/*{"version": 2, "new": 1}*/ vec4 shade(vec2 uv, Params p) {})");
    CHECK_THROWS_WITH(compose_effect(), has("needs a newer retrofx"));

    write_effect(R"("gain": {"type": "number", "default": 1, "min": 0, "max": 2})",
                 "return vec4(1);");
    CHECK_THROWS_WITH(compose_effect(with_params(R"({"gain": 3})")), has("must be from 0 to 2"));
    CHECK_THROWS_WITH(compose_effect(with_params(R"({"gian": 1})")), has(R"(did you mean "gain")"));
}

TEST_CASE_METHOD(Scratch, "an effect file's errors are in its author's words") {
    const std::string shade = "vec4 shade(vec2 uv, Params p) { return ";
    const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
        {"\nvec3 shade(vec2 uv, Params p) { return vec3(1); }",
         "a.glsl:2: an effect must define vec4 shade("},
        {"#include \"lib/random.glsl\"\nfloat random(vec2 v) { return random(ivec2(v), 1); }\n" +
             shade + "vec4(1); }",
         "a.glsl:2: 'random' : no matching overloaded function found; yours hides the one in "
         "lib/random.glsl"},
        {"vec2 input_position(vec2 uv, Params p) { return uv; }\n" + shade + "input_color(uv); }",
         "a.glsl:2: an effect that has input_position()"},
        {shade + "input_color(uv) +\ninput_color(); }",
         R"(a.glsl:2: this effect reads "input" at)"},
    }));
    write_file("a.glsl", text);
    CHECK_THROWS_WITH(compose_effect(), has(message));
}

}  // namespace retrofx::test
