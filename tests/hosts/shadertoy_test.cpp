#include <cmath>

#include <fmt/core.h>

#include "base/strings.h"
#include "io/pending_file.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

constexpr Size kSize{8, 6};

/// Writes the shader, and returns the effect that runs it.
std::string toy(const std::string& text, const std::string& params = "{}") {
    const char* const path =
        text.starts_with('{') || text.starts_with('[') ? "toy.json" : "toy.glsl";
    write_file(path, text);
    return fmt::format(R"({{"type": "shader", "path": "{}", "params": {}}})", path, params);
}

/// The body sets `o` from `p`, which is in pixels, or from `uv`.
std::string main_image(const std::string& body) {
    return "void mainImage(out vec4 o, in vec2 p) { vec2 uv = p / iResolution.xy; " + body + " }";
}

std::string input(int channel, const std::string& type, int id, const std::string& sampler = "") {
    return fmt::format(R"({{"channel": {}, "ctype": "{}", "id": {}, "sampler": {{{}}}}})", channel,
                       type, id, sampler);
}

std::string image(const std::string& body, const std::string& inputs = "") {
    return fmt::format(R"({{"type": "image", "code": "{}", "inputs": [{}]}})", main_image(body),
                       inputs);
}

/// Its id is 1 for A, 2 for B and so on.
std::string buffer(char letter, const std::string& body, const std::string& inputs = "") {
    return fmt::format(R"({{"type": "buffer", "name": "Buffer {}", "code": "{}", "inputs": [{}],
                            "outputs": [{{"id": {}}}]}})",
                       letter, main_image(body), inputs, letter - 'A' + 1);
}

std::string exported(const std::vector<std::string>& passes) {
    return R"({"Shader": {"renderpass": [)" + join(passes, ", ") + "]}}";
}

Pixels drawn(const std::string& effect, FrameIndex frame = 0) {
    return render_effect(effect, confetti(kSize), frame);
}

auto is_all(Rgba color) {
    return MatchesImage(Pixels(kSize, color));
}

std::string warnings_of(const std::string& effect) {
    return join(warnings_for(chain(R"({"type": "test_card"})", effect)), "\n");
}

}  // namespace

TEST_CASE("Shadertoy's origin is at the bottom, iChannel0 is the input, and alpha is ignored") {
    const Scratch scratch;
    const Pixels picture = confetti(kSize);
    const Pixels expected = Pixels::of(kSize, [&](int x, int y) {
        return Rgba{picture.at(x, y).r, 1 - picture.uv(x, y).y, picture.at(2, 4).b};
    });
    CHECK_THAT(drawn(toy(main_image("o = vec4(texture(iChannel0, uv).r, uv.y, "
                                    "texelFetch(iChannel0, ivec2(2, 1), 0).b, 0);"))),
               MatchesImage(expected));
}

TEST_CASE("Shadertoy's clock follows the frame number, and its mouse is a parameter") {
    const Scratch scratch;
    CHECK_THAT(drawn(toy(main_image("o = vec4(iTime, float(iFrame) / iFrameRate, "
                                    "iTimeDelta * 3. + iChannelTime[2], 1);")),
                     6),
               is_all({0.2, 0.2, 0.3}));
    CHECK_THAT(
        drawn(toy(main_image("o.rgb = vec3(iDate.x / 4000., iDate.y + iDate.z / 4., iDate.w);")),
              6),
        is_all({0.5, 0.25, 0.2}));
    CHECK_THAT(
        drawn(toy(main_image("o = iMouse.xywz / 100.;"), R"({"iMouse": [20, "300 * t", 0, 80]})"),
              6),
        is_all({0.2, 0.6, 0.8}));
}

TEST_CASE("Shadertoy code from any year compiles, whatever names it uses") {
    const Scratch scratch;
    const std::string code = GENERATE(
        main_image("o += .4;"),
        main_image("for (float i, s, e; ++i < 3.; o.xyz += mix(vec3(.2), vec3(s), e * i)) "
                   "for (int j; j++ < 2;) s *= e = s;"),
        main_image("float sample = .1, buffer = .2, flat = .1; o = vec4(sample + buffer + flat);"),
        "int round(float x) { return 4; }\n" + main_image("o = vec4(round(p.x)) / 10.;"),
        "#if __VERSION__ < 300\nfloat tanh(const float x) { return 0.; }\n#endif\n" +
            main_image("o = vec4(.4 * tanh(9.));"),
        "float texture = .4;\n" +
            main_image("o = texture + texture2D(iChannel0, uv, -9.) * iGlobalTime;"),
        "#version 300 es\nprecision highp float;\nuniform vec3 iResolution;\n" +
            main_image("o = vec4(.4);") + "\nvoid main() { mainImage(gl_FragColor, vec2(0)); }",
        "#ifdef GL_ES\n#define V .4\n#endif\n" + main_image("o += V * float(HW_PERFORMANCE);"),
        main_image("st_assert(iCh0.size.x == 8.); o += .4 + 0. * texture(iCh0.sampler, uv);"),
        std::string("#define mainImage(o, p) o += .4"),
        std::string("void mainImage(inout vec4 o, const vec2 p) { o += .4; }"),
        "vec4 twice() { vec4 o; mainImage(o, vec2(0)); return 2. * o; }\n"
        "#define mainImage mainImage(out vec4 o, vec2 p) { o += .4; } void unused\n" +
            main_image("o = twice();"));
    CAPTURE(code);
    CHECK_THAT(drawn(toy(code)), is_all(grey(0.4)));
}

TEST_CASE("Shadertoy code may rely on what browsers do beyond GLSL") {
    const Scratch scratch;
    const std::string code = GENERATE(
        main_image("for (int i; i++ < 2;) for (int j; j++ < 2;) o += .1;"),
        "#define V vec2\n#define TWICE for (float i; i++ < 2.;)\n" +
            main_image("TWICE TWICE { V a = V(1, 0), b; b += a; o += .1 * b.x; }"),
        "#define MEMBERS float a; float b;\nstruct S { MEMBERS };\nstruct T {\n#if 1\n"
        "float c;\n#endif\n};\nfloat f(\n#if 1\nfloat x, float y\n#endif\n) { return x + y; }\n" +
            main_image("S s; T t; o += f(s.b + t.c, .4);"),
        "#define K .1\nfloat k = K;\n#define K .3\n" + main_image("o += k + K;"),
        "const mat2 m = inverse(mat2(5)), n = m;\nconst float k = 2. * n[0].x;\n" +
            main_image("o += k;"),
        main_image("float x = min(uv.x, -.5); o += .025 + pow(x, 2.) - pow(vec2(x), vec2(3)).y;"));
    CAPTURE(code);
    CHECK_THAT(drawn(toy(code)), is_all(grey(0.4)));
}

TEST_CASE("Shadertoy's buffers hold floats, and see this frame of earlier ones only") {
    const Scratch scratch;
    const std::string a = input(0, "buffer", 1);
    const std::string b = input(1, "buffer", 2);
    const std::string effect = toy(exported({
        image("o = vec4(texture(iChannel0, uv).rg, texture(iChannel1, uv).r, 0) / -1000.;",
              a + "," + b),
        buffer('B', "o = texture(iChannel0, uv);", a),
        buffer('A', "o.r = texture(iChannel0, uv).r - STEP; o.g = texture(iChannel1, uv).r;",
               a + "," + b),
        R"({"type": "common", "code": "#define STEP \\\r\n 100."})",
    }));
    CHECK_THAT(drawn(effect, 0), is_all({0.1, 0, 0.1}));
    CHECK_THAT(drawn(effect, 3), is_all({0.4, 0.3, 0.4}));
}

TEST_CASE("a Shadertoy buffer keeps the pixels that it discards") {
    const Scratch scratch;
    const std::string effect =
        toy(exported({image("o = texture(iChannel0, uv);", input(0, "buffer", 1)),
                      buffer('A', "if (int(p.x) != iFrame) discard; else o = vec4(1);")}));
    CHECK_THAT(drawn(effect, 2),
               MatchesImage(Pixels::of(kSize, [](int x, int) { return grey(x <= 2 ? 1 : 0); })));
}

TEST_CASE("a Shadertoy buffer needs history only if the picture depends on its past") {
    const Scratch scratch;
    const auto window = [](const std::string& body) {
        const std::string a = input(0, "buffer", 1);
        const std::string effect =
            toy(exported({image("o = texture(iChannel0, uv);", a), buffer('A', body, a),
                          buffer('B', "o = texture(iChannel0, uv);", input(0, "buffer", 2))}));
        return compose(chain(effect)).scene.graph.history_window();
    };
    CHECK(window("o += iTime;") == 0);
    CHECK_FALSE(window("o = texture(iChannel0, uv) + .1;").has_value());
}

TEST_CASE("the editor's export runs as the API's does") {
    const Scratch scratch;
    const std::string text = fmt::format(
        R"([{{"renderpass": [
            {{"type": "image", "code": "{}", "inputs": [{{"channel": 3, "type": "buffer", "id": "4dXGR8"}}]}},
            {{"type": "buffer", "name": "Buf A", "outputs": [{{"id": "4dXGR8"}}], "code": "{}", "inputs": [
                {{"channel": 1, "type": "webcam", "filepath": "/presets/webcam.png",
                  "sampler": {{"vflip": true}}}}]}}]}}])",
        main_image("o = texture(iChannel3, uv);"), main_image("o = texture(iChannel1, uv);"));
    CHECK_THAT(drawn(toy(text)), MatchesImage(confetti(kSize)));
}

TEST_CASE("a Shadertoy input has its own filter, wrap, flip and colour space") {
    const Scratch scratch;
    const Pixels picture = confetti(kSize);
    const auto check = [](const std::string& sampler, const std::string& place, auto expected) {
        CAPTURE(sampler);
        const std::string body = "o = textureLod(iChannel0, " + place + ");";
        CHECK_THAT(drawn(toy(exported({image(body, input(0, "texture", 9, sampler))}))),
                   MatchesImage(Pixels::of(kSize, expected), {.worst = 2 * kStep}));
    };
    check(R"("vflip": "false")", "uv, 0.", [&](int x, int y) { return picture.at(x, 5 - y); });
    check(R"("wrap": "repeat", "filter": "nearest")", "uv + vec2(.55, 0), 0.",
          [&](int x, int y) { return picture.at((x + 4) % 8, y); });
    check(R"("wrap": "clamp", "filter": "linear")", "uv + vec2(.55, 0), 0.",
          [&](int x, int y) { return picture.sample(x + 4.9, y + 0.5); });
    check(R"("srgb": "true")", "uv, 0.).gggg * vec4(1, 0, 0, 0", [&](int x, int y) {
        const double g = picture.at(x, y).g;
        return Rgba{g < 0.04045 ? g / 12.92 : std::pow((g + 0.055) / 1.055, 2.4)};
    });

    const Pixels stripes = Pixels::of({8, 8}, [](int x, int) { return grey(x % 2); });
    const std::string blurred = toy(exported({image(
        "o = textureLod(iChannel0, uv, 2.);", input(0, "texture", 9, R"("filter": "mipmap")"))}));
    CHECK_THAT(render_effect(blurred, stripes), MatchesImage(Pixels({8, 8}, grey(0.5))));
}

TEST_CASE("Shadertoy's stock media are samplers, and a video has priority for the input") {
    const Scratch scratch;
    const std::string text = exported({
        image("o = vec4(texture(iChannel0, uv).r, texture(iChannel1, uv).gb, 1);",
              input(0, "texture", 7) + "," + input(1, "buffer", 1)),
        buffer('A', "o.g = texture(iChannel0, uv).g; o.b = texture(iChannel2, uv).b;",
               input(0, "video", 8) + "," + input(2, "texture", 7)),
    });
    CHECK_THAT(warnings_of(toy(text)), has(R"("iChannel0" is unbound)"));

    const Pixels picture = confetti(kSize);
    const Pixels other = confetti(kSize, 1);
    other.save_png("other.png");
    const Pixels mixed = Pixels::of(kSize, [&](int x, int y) {
        return Rgba{other.at(x, y).r, picture.at(x, y).g, other.at(x, y).b};
    });
    CHECK_THAT(drawn(toy(text, R"({"iChannel0": "other.png"})")), MatchesImage(mixed));
    CHECK_THAT(drawn(toy(text, R"({"iChannel0": "other.png", "BufferA_iChannel0": "other.png"})")),
               MatchesImage(other));
}

TEST_CASE("Shadertoy's keyboard is idle and its audio is silent") {
    const Scratch scratch;
    const std::string effect = toy(exported({
        image("o.r = texture(iChannel0, uv).r + texture(iChannel1, vec2(uv.x, .25)).r; "
              "o.g = texture(iChannel1, vec2(uv.x, .75)).r; o.b = iChannelResolution[0].x / 1024.;",
              input(0, "keyboard", 33) + "," + input(1, "music", 19)),
        R"({"type": "sound", "code": "not even GLSL"})",
    }));
    CHECK_THAT(drawn(effect), is_all({0, 0.5, 0.25}));
    CHECK_THAT(warnings_of(effect), has("Sound tab is not played"));
}

TEST_CASE("what is wrong with a Shadertoy shader is named where it stands") {
    const Scratch scratch;
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"\n\n" + main_image("o = nowhere;"), "toy.glsl:3: 'nowhere'"},
        {exported({image("o = texture(iChannel0, uv);", input(0, "buffer", 2)),
                   buffer('B', R"(\n\n\no = nowhere;)")}),
         "toy.json (Buffer B):4: 'nowhere'"},
        {exported({image(""), R"({"type": "common", "code": "\nfloat x = nowhere;"})"}),
         "toy.json (Common):2: 'nowhere'"},
        {exported({image("o = texture(iChannel1, p.xyy);", input(1, "cubemap", 22))}),
         "samplerCube"},
        {exported({image("o = texture(iChannel1, p.xyy);", input(1, "volume", 39))}), "sampler3D"},
        {exported({image("", input(4, "texture", 1))}), "from 0 to 3"},
        {exported({image("", input(0, "smell", 1))}), R"("smell" are not supported)"},
        {exported({buffer('A', "")}), "no image pass"},
        {exported({R"({"type": "image", "code": 1})"}), R"("code" must be text)"},
        {exported({R"({"type": "image", "code": ""})"}), "no mainImage()"},
        {R"([{"renderpass": []}, {"renderpass": []}])", "must be one shader"},
    }));
    CHECK_THROWS_WITH(drawn(toy(text)), has(message));
}

TEST_CASE("a uniform that Shadertoy does not set gets a warning") {
    const Scratch scratch;
    CHECK_THAT(warnings_of(toy("uniform float gain;\n" + main_image("o += gain;"))),
               has(R"(the uniform "gain", so it is 0)"));
}

TEST_CASE("Shadertoy sees the input over black, and a texture with its alpha") {
    const Scratch scratch;
    const Pixels picture = translucent_confetti(kSize);
    const std::string code = main_image("o = texture(iChannel0, uv);");
    CHECK_THAT(render_effect(toy(code), picture), MatchesImage(Pixels::of(kSize, [&](int x, int y) {
                   const Rgba color = picture.at(x, y).premultiplied();
                   return Rgba{color.r, color.g, color.b};
               })));
    Pixels(kSize, {1, 1, 1, 0.4}).save_png("veil.png");
    CHECK_THAT(
        drawn(toy(main_image("o = texture(iChannel0, uv).aaaa;"), R"({"iChannel0": "veil.png"})")),
        is_all(grey(0.4)));
}

}  // namespace retrofx::test
