#include <algorithm>

#include "base/color.h"
#include "godot_support.h"

namespace retrofx::test::godot {
namespace {

const std::string kAs3 = R"("host": "godot3")";
const std::string kAs4 = R"("host": "godot4")";
const std::string kScreen = "uniform sampler2D screen : hint_screen_texture, filter_nearest;\n";

TEST_CASE("a Godot shader with no code draws its texture, alpha and all") {
    const Scratch scratch;
    const Pixels input = translucent_confetti(kSize);
    CHECK_THAT(render_effect(canvas("", GENERATE(kAs3, kAs4)), input), MatchesImage(input));
}

TEST_CASE("Godot's screen starts at the bottom in 3 and at the top in 4, and UV at the top") {
    const Scratch scratch;
    const std::string code =
        "void fragment() { COLOR = vec4(UV.y, SCREEN_UV.y, FRAGCOORD.y / 6.0, 1.0); }";
    CHECK_THAT(drawn(canvas(code, kAs3)), follows([](Vec2 uv, Rgba) {
                   return Rgba{uv.y, 1 - uv.y, 1 - uv.y};
               }));
    CHECK_THAT(drawn(canvas(code, kAs4)), follows([](Vec2 uv, Rgba) { return grey(uv.y); }));
}

TEST_CASE("Godot's COLOR starts white in 3, and as the texture in 4") {
    const Scratch scratch;
    const std::string code = "void fragment() { COLOR.r *= 0.5; }";
    CHECK_THAT(drawn(canvas(code, kAs3)), is_all({0.5, 1, 1}));
    CHECK_THAT(drawn(canvas(code, kAs4)), follows([](Vec2, Rgba in) {
                   return Rgba{in.r / 2, in.g, in.b};
               }));
}

TEST_CASE("Godot 4 keeps the texture wherever COLOR may not have been replaced") {
    const Scratch scratch;
    const std::string body = GENERATE(
        "if (UV.x < 0.5) COLOR = vec4(1.0);", "if (UV.x < 0.5) { COLOR = vec4(1.0); }",
        "if (UV.x > 0.5) return; COLOR = vec4(1.0);", "COLOR = UV.x < 0.5 ? vec4(1.0) : COLOR;");
    CHECK_THAT(drawn(canvas("void fragment() {" + body + "}", kAs4)),
               follows([](Vec2 uv, Rgba in) { return uv.x < 0.5 ? kWhite : in; }));
}

TEST_CASE("a Godot shader that ignores its texture gets the picture in its own sampler") {
    const Scratch scratch;
    const std::string body =
        GENERATE("COLOR = texture(own, UV).bgra;", "COLOR.rgb = texture(own, UV).bgr;");
    const std::string shader = canvas("uniform sampler2D own; void fragment() {" + body + "}");
    CHECK_THAT(drawn(shader), follows([](Vec2, Rgba in) { return Rgba{in.b, in.g, in.r}; }));
    CHECK(warnings_of(shader).empty());
    CHECK_THAT(warnings_of(canvas("void fragment() { COLOR.rgb = vec3(1.0); COLOR.a = 1.0; }")),
               has("input is not used"));
}

TEST_CASE("Godot's TEXTURE has the grid's pixels, and the screen the output's") {
    const Scratch scratch;
    const Pixels input = confetti(kSize);
    const Flags doubled{.size = "16x12"};
    CHECK_THAT(render_effect(canvas(""), input, 0, doubled), MatchesImage(input.enlarged(2)));
    const std::string sizes =
        canvas("void fragment() { COLOR = vec4(TEXTURE_PIXEL_SIZE, SCREEN_PIXEL_SIZE.x, 1.0); }");
    CHECK_THAT(render_effect(sizes, input, 0, doubled),
               MatchesImage(Pixels({16, 12}, {1.0 / 8, 1.0 / 6, 1.0 / 16})));
}

TEST_CASE("Godot's TEXTURE_PIXEL_SIZE is the grid's for the picture, and an image's own") {
    const Scratch scratch;
    const std::string code =
        "void fragment() { COLOR = vec4(TEXTURE_PIXEL_SIZE, texture(TEXTURE, UV).aa); }";
    const auto drawn_at = [](const std::string& effects, Size size) {
        return render_effect(effects, confetti(kSize), 0, {.size = to_string(size)});
    };
    const Size size = GENERATE(Size{16, 12}, Size{4, 3});
    write_file("before.gdshader", "shader_type canvas_item;");
    CHECK_THAT(drawn_at(effect("before.gdshader") + ", " + canvas(code), size),
               MatchesImage(Pixels(size, {1.0 / 8, 1.0 / 6, 1})));
    confetti({2, 4}).save_png("own.png");
    CHECK_THAT(drawn_at(canvas(code, R"("params": {"TEXTURE": "own.png"})"), size),
               MatchesImage(Pixels(size, {0.5, 0.25, 1})));
}

TEST_CASE("Godot's TEXTURE takes a filter and a wrap, and is white with no picture") {
    const Scratch scratch;
    const Pixels input = confetti(kSize);
    const std::string shader =
        canvas("void fragment() { COLOR = texture(TEXTURE, UV + vec2(1.0 / 16.0, 0.0)); }",
               R"("params": {"TEXTURE": {"filter": "linear", "wrap": "repeat"}})");
    CHECK_THAT(drawn(shader), MatchesImage(Pixels::of(kSize, [&](int x, int y) {
                   return mix(input.at(x, y), input.at((x + 1) % kSize.width, y), 0.5);
               })));
    CHECK(render(chain(canvas("")), 0, {.size = "16x9"}).at(4, 3) == kWhite);
}

TEST_CASE("Godot's sampler hints choose the wrap, and what an unbound sampler reads") {
    const Scratch scratch;
    CHECK_THAT(drawn(canvas("uniform sampler2D own : repeat_enable, filter_nearest;"
                            "void fragment() { COLOR = texture(own, UV + 1.02); }")),
               MatchesImage(confetti(kSize)));
    const std::string blanks = canvas(R"(
        uniform sampler2D plain;
        uniform sampler2D dark : hint_default_black;
        uniform sampler2D bumps : hint_normal;
        void fragment() {
            COLOR += 0.0;
            COLOR.rgb = vec3(texture(plain, UV).r, texture(dark, UV).r, texture(bumps, UV).r);
        })");
    CHECK_THAT(drawn(blanks), is_all({1, 0, 0.5}));
    CHECK_THAT(warnings_of(blanks), has("plain") && !has("dark"));
}

TEST_CASE("a Godot node is blended over the screen that it reads") {
    const Scratch scratch;
    using Formula = double (*)(double);
    const auto [mode, blend] = GENERATE(table<std::string, Formula>({
        {"mix", [](double under) { return 0.6 * under + 0.4 * 0.5; }},
        {"add", [](double under) { return under + 0.4 * 0.5; }},
        {"sub", [](double under) { return under - 0.4 * 0.5; }},
        {"mul", [](double under) { return under * 0.5; }},
        {"premul_alpha", [](double under) { return 0.6 * under + 0.5; }},
        {"disabled", [](double) { return 0.5; }},
    }));
    const std::string host = GENERATE(kAs3, kAs4);
    if (mode == "disabled" && host == kAs3) return;  // It mixes.
    CAPTURE(mode, host);
    const std::string shader = canvas("render_mode blend_" + mode + ";" + kScreen + R"(
        void fragment() {
            if (UV.y > 0.5) discard;
            COLOR = vec4(vec3(0.5), 0.4 * texture(screen, SCREEN_UV).a);
        })",
                                      host);
    const auto shown = [formula = blend](double under) {
        return std::clamp(formula(under), 0.0, 1.0);
    };
    CHECK_THAT(drawn(shader), follows([&](Vec2 uv, Rgba in) {
                   return uv.y > 0.5 ? in : Rgba{shown(in.r), shown(in.g), shown(in.b)};
               }));
}

TEST_CASE("Godot 3's SCREEN_TEXTURE is the right way up for its SCREEN_UV") {
    const Scratch scratch;
    const Pixels input = confetti(kSize);
    const std::string shader = canvas(R"(void fragment() {
        COLOR = textureLod(SCREEN_TEXTURE, SCREEN_UV + vec2(0.0, SCREEN_PIXEL_SIZE.y), 0.0); })");
    CHECK_THAT(
        drawn(shader),
        MatchesImage(Pixels::of(kSize, [&](int x, int y) { return input.clamped_at(x, y - 1); })));
}

TEST_CASE("the levels of Godot's screen are blurred, each further than the last") {
    const Scratch scratch;
    const Pixels edge = Pixels::of({128, 128}, [](int, int y) { return y < 64 ? kBlack : kWhite; });
    const std::string host = GENERATE(kAs3, kAs4);
    for (const int level : {1, 2, 3}) {
        CAPTURE(host, level);
        const Pixels blurred = render_effect(
            canvas("uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap;"
                   "void fragment() { COLOR = textureLod(screen, SCREEN_UV, " +
                       std::to_string(level) + ".0); }",
                   host),
            edge);
        // A plain mipmap would be black from half a texel before the edge.
        const int texel = 1 << level;
        CHECK(blurred.at(9, 64 - texel).r > 0.15);
        CHECK(blurred.at(9, 64 - 8 * texel).r < 0.03);
        CHECK(blurred.at(9, 63).r + blurred.at(9, 64).r == Approx(1).margin(0.02));
        CHECK(blurred.at(9, 127).r > 0.97);
    }
}

TEST_CASE("Godot's screen keeps its blurred levels when it is passed to a function") {
    const Scratch scratch;
    const Pixels input = confetti({32, 32});
    const auto painted = [&](const std::string& color) {
        return render_effect(canvas(R"(
            vec4 inner(float level, sampler2D image, vec2 uv) { return textureLod(image, uv, level); }
            vec4 outer(sampler2D image, vec2 uv) { return inner(1.5, image, uv); }
            void fragment() { COLOR = )" +
                                    color + "; }"),
                             input);
    };
    CHECK_THAT(painted("outer(SCREEN_TEXTURE, SCREEN_UV)"),
               MatchesImage(painted("textureLod(SCREEN_TEXTURE, SCREEN_UV, 1.5)")));
    CHECK_THAT(painted("outer(TEXTURE, UV) + 0.0 * outer(SCREEN_TEXTURE, UV)"),
               MatchesImage(input));
}

TEST_CASE("a Godot shader may read a texture at a position that is NaN") {
    const Scratch scratch;
    const std::string shader = canvas(R"(
        uniform sampler2D tile : filter_nearest, repeat_enable; uniform vec2 size; uniform vec2 tile_size;
        void fragment() { COLOR = textureLod(tile, UV * (size / tile_size), 0.0); })");
    CHECK_THAT(render_effect(shader, Pixels(kSize, grey(0.2))), is_all(grey(0.2)));
}

TEST_CASE("Godot 3 decodes a spatial shader's colour only once it is set") {
    const Scratch scratch;
    const std::string code =
        "uniform vec4 tint : source_color = vec4(0.5); void fragment() { ALBEDO = tint.rgb; }";
    CHECK_THAT(drawn(spatial(code, kAs3)), is_all(grey(to_encoded(0.5))));
    CHECK_THAT(drawn(spatial(code, kAs4)), is_all(grey(0.5)));
}

TEST_CASE("Godot's vertex() moves the quad in grid pixels, and passes varyings on") {
    const Scratch scratch;
    const std::string shader = canvas(R"(
        varying vec2 corner; varying flat int two; varying bool yes; varying float pair[2];
        float edge(float x) { return fwidth(x); }
        void vertex() { corner = VERTEX; two = 2; yes = true; pair[1] = 0.25; VERTEX.y += 2.0; }
        void fragment() {
            COLOR = vec4(corner / 8.0, yes ? float(two) * pair[1] + edge(corner.x) / 4.0 : 0.0, 1.0);
        })",
                                      GENERATE(kAs3, kAs4));
    CHECK_THAT(render_effect(shader, confetti(kSize), 0, {.size = "16x12"}),
               MatchesImage(Pixels::of({16, 12}, [](int x, int y) {
                   return y < 4 ? kClear : Rgba{(x + 0.5) / 16, (y - 3.5) / 16, 0.625};
               })));
}

TEST_CASE("Godot's TIME follows the frame, and a shader without it is drawn once") {
    const Scratch scratch;
    const std::string timed = canvas("void fragment() { COLOR = vec4(vec3(TIME), 1.0); }");
    CHECK_THAT(render_effect(timed, confetti(kSize), 15), is_all(grey(0.5)));
    CHECK_THAT(render_effect(timed, confetti(kSize), 3600 * 30 + 6, {.sets = {"duration=4000"}}),
               is_all(grey(0.2)));
    CHECK_THAT(detailed_plan_for(chain(canvas("void fragment() { COLOR.rg = UV; }"))),
               !has("moves"));
}

TEST_CASE("a Godot spatial shader works in linear light") {
    const Scratch scratch;
    const std::string host = GENERATE(kAs3, kAs4);
    CHECK_THAT(drawn(spatial("void fragment() { ALBEDO = vec3(UV, VERTEX.y * 0.5 + 0.5); }", host)),
               follows([](Vec2 uv, Rgba) {
                   return Rgba{to_encoded(uv.x), to_encoded(uv.y), to_encoded(1 - uv.y)};
               }));
    CHECK_THAT(drawn(spatial(R"(
        uniform sampler2D skin : source_color, filter_nearest;
        uniform vec3 tint : source_color;
        void fragment() { ALBEDO = vec3(texture(skin, UV).r, tint.g, 0.0); ALPHA = 0.6; })",
                             host + R"(, "params": {"tint": [0.5, 0.5, 0.5]})")),
               follows([](Vec2, Rgba in) {
                   return Rgba{in.r, 0.5, 0, 0.6};
               }));
    CHECK_THAT(drawn(spatial(kScreen + R"(
        void fragment() { ALBEDO = texture(screen, SCREEN_UV).ggg; ALPHA = 0.5; })",
                             host)),
               follows([](Vec2, Rgba in) {
                   const auto half = [&](double under) {
                       return to_encoded((to_linear(under) + to_linear(in.g)) / 2);
                   };
                   return Rgba{half(in.r), in.g, half(in.b)};
               }));
}

TEST_CASE("a Godot spatial shader can cut itself out, and place itself on the screen") {
    const Scratch scratch;
    CHECK_THAT(drawn(spatial(R"(
        void vertex() { POSITION = vec4(VERTEX.xy, 1.0, 1.0); }
        void fragment() { ALPHA = UV.x; ALPHA_SCISSOR_THRESHOLD = 0.3; })")),
               follows([](Vec2 uv, Rgba) { return uv.x < 0.3 ? kClear : kWhite; }));
}

}  // namespace
}  // namespace retrofx::test::godot
