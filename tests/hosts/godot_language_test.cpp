#include "godot_support.h"
#include "hosts/godot/godot.h"

namespace retrofx::test::godot {
namespace {

hosts::Shader opened(const std::string& path) {
    return hosts::godot::open(hosts::Files::read(path), {});
}

hosts::Shader opened_canvas(const std::string& code) {
    canvas(code);
    return opened("a.gdshader");
}

/// A fragment() that paints a vec3.
std::string painting(const std::string& color) {
    return "\nvoid fragment() { COLOR = vec4(" + color + ", 1.0); }\n";
}

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

TEST_CASE("Godot's version is detected from the code, and then from the files around it") {
    const Scratch scratch;
    CHECK_THAT(opened_canvas("uniform vec4 c : hint_color;").format, has("Godot 3"));
    CHECK_THAT(opened_canvas(painting("texture(SCREEN_TEXTURE, UV).rgb")).format, has("Godot 3"));
    CHECK_THAT(opened_canvas("const float PI = 3.0;" + painting("vec3(PI)")).format,
               has("Godot 3"));
    CHECK_THAT(opened_canvas("// hint_color").format, has("Godot 4"));
    write_file("old.shader", "shader_type canvas_item;");
    CHECK_THAT(opened("old.shader").format, has("Godot 3"));

    write_file("project.godot",
               "; Settings\nconfig_version=4\n[input]\nup={\"events\": "
               "[ Object(InputEventKey,\"echo\":false,\"script\":null)\n ]}\n");
    CHECK_THAT(opened_canvas("").format, has("Godot 3"));
    CHECK_THAT(opened_canvas("#define A").format, has("Godot 4"));
    CHECK_THAT(opened_canvas("uniform sampler2D SCREEN_TEXTURE : hint_screen_texture;" +
                             painting("texture(SCREEN_TEXTURE, UV).rgb"))
                   .format,
               has("Godot 4"));
}

TEST_CASE("a Godot uniform's default may be any constant expression") {
    const Scratch scratch;
    const std::string value =
        GENERATE("vec3(0.2, 0.4, 0.6)", "vec3(1, 2, 3) / 5.0", "vec3(BASE, 0.6)",
                 "vec3(0.6, BASE.yx).zyx", "vec3(float(7 / 4) * 0.2, -(-4e-1f), 1 < 2 ? .6 : 0.)",
                 "vec3(radians(36.0) / PI, sqrt(0.16), float(0x3 << 1) / 10.0)");
    CAPTURE(value);
    CHECK_THAT(drawn(canvas("const float FIFTH = 0.2, UNUSED = smoothstep(0.0, 1.0, 0.5);"
                            "const vec2 BASE = vec2(FIFTH, 2.0 * FIFTH);"
                            "uniform highp vec3 c = " +
                            value + ";" + painting("c"))),
               is_all({0.2, 0.4, 0.6}));
}

TEST_CASE("Godot uniforms of every type take values") {
    const Scratch scratch;
    const std::string code = R"(
        const int COUNT = 3;
        group_uniforms look.fine;
        uniform bool on; uniform uint steps = 1u; uniform ivec2 cell;
        group_uniforms;
        uniform float[COUNT] list; uniform mat2 turn = mat2(0.5);
        instance uniform float own : instance_index(2) = 0.25;
    )" + painting("on ? float(steps) * own : 0.0, list[cell.y], (turn * vec2(1.0, 0.0)).y");
    CHECK_THAT(drawn(canvas(code)), is_all(kBlack));
    CHECK_THAT(drawn(canvas(code, R"("params": {"on": true, "steps": 3, "cell": [0, 1],
                                      "list": [0.1, 0.4], "turn": [[0, 0.2], [0, 0]]})")),
               is_all({0.75, 0.4, 0.2}));
}

TEST_CASE("Godot's hint_range is checked, and a uniform with no value is named") {
    const Scratch scratch;
    const std::string code =
        "uniform float gain : hint_range(-1, 2 * 1, 0.1);" + painting("vec3(gain)");
    CHECK_THROWS_WITH(drawn(canvas(code, R"("params": {"gain": 3})")), has("from -1 to 2"));
    CHECK_THAT(warnings_of(canvas(code)), has(R"("gain" is zero)"));
    CHECK_THAT(warnings_of(canvas(code, R"("params": {"gain": 0})")), !has("gain"));
}

TEST_CASE("Godot's uint and hint_enum have ranges, and an unknown hint gets a warning") {
    const Scratch scratch;
    const std::string code = R"(uniform uint count = 1u;
        uniform int speed : hint_enum("Slow:30", "Fast:60", "Faster") = 30;)";
    CHECK_THROWS_WITH(drawn(canvas(code, R"("params": {"count": -1})")), has("count must be"));
    CHECK_THROWS_WITH(drawn(canvas(code, R"("params": {"speed": 62})")), has("from 30 to 61"));
    CHECK(opened_canvas(code).warnings.empty());
    CHECK_THAT(warnings_of(canvas("uniform float a : hint_rang(0, 1);")),
               has(R"(a.gdshader:2: unknown hint "hint_rang"; did you mean "hint_range")"));
}

TEST_CASE("a Godot shader may use GLSL's words, and ours, as names") {
    const Scratch scratch;
    CHECK_THAT(drawn(canvas(R"(
        const float PI = 0.1;
        uniform float input = 0.1; uniform float host_output = 0.2; uniform float a__b = 0.1;
        uniform float values = 0.0; uniform float gl_Position = 0.0; uniform float s = 0.0;
        struct sample { float filter; vec2 xy; float length; };
        float main(float UV) { return UV; }
        float noise1(float half) { float mix = half; return mix(0.0, mix, 1.0); }
        void fragment() {
            sample active = sample(a__b, vec2(0.5), 010 == 10 ? 1f : 0.0);
            float all[] = {values, gl_Position, s};
            COLOR = vec4(main(PI + input), noise1(2.0 * host_output), active.filter + active.xy.y,
                         active.length * float(all.length()) / 3.0 + all[0] + all[1] + all[2]);
        })")),
               is_all({0.2, 0.4, 0.6}));
}

TEST_CASE("Godot's smoothstep may fall, and Godot 3's numbers have six digits") {
    const Scratch scratch;
    const std::string code = painting("smoothstep(1.0, 0.0, vec2(0.25, 2.0)), fract(54321.24)");
    CHECK_THAT(drawn(canvas(code, R"("host": "godot3")")), is_all({0.84375, 0, 0.2}));
    CHECK_THAT(drawn(canvas(code, R"("host": "godot4")")), is_all({0.84375, 0, 0.24}));
}

TEST_CASE("Godot's preprocessor expands macros and takes branches") {
    const Scratch scratch;
    CHECK_THAT(drawn(canvas(R"(
        #define TWICE(x) \
            (2.0 * (x))
        #define ALIAS TWICE
        #define GLUE(a, b) a##b
        #define LEVEL 2
        #define GONE
        #undef GONE
        #if defined(GONE) || LEVEL > 2 || NEVER_DEFINED
            #error not this one
        #elif defined LEVEL && CURRENT_RENDERER != RENDERER_COMPATIBILITY
            #ifndef GONE
                uniform float GLUE(re, d) = TWICE(TWICE(0.05));
            #else
                nonsense
            #endif
        #else
            #if 1
                nonsense
            #endif
        #endif
        #define red (red + 0.0)
    )" + painting("red, ALIAS(max(0.2, 0.1)), 0.6"))),
               is_all({0.2, 0.4, 0.6}));
}

TEST_CASE("Godot includes are found from the project's root, or without one") {
    const Scratch scratch;
    write_file("game/lib/Red.gdshaderinc", "const float RED = 0.2;");
    write_file("game/lib/both.gdshaderinc", "#include \"Red.gdshaderinc\"\n#define GREEN 0.4");
    write_file("game/fx/blue.gdshaderinc", "#define BLUE 0.6");
    const bool has_project = GENERATE(true, false);
    if (has_project) write_file("game/project.godot", "");
    write_file("game/fx/a.gdshader",
               std::string("shader_type canvas_item;\r\n#include \"res://lib/both.gdshaderinc\"\r\n"
                           "#include \"..\\LIB\\red.gdshaderinc\"\r\n#include \"res://") +
                   (has_project ? "fx" : "where/it/was") + "/blue.gdshaderinc\"" +
                   painting("RED, GREEN, BLUE"));
    CHECK_THAT(drawn(effect("game/fx/a.gdshader")), is_all({0.2, 0.4, 0.6}));
}

TEST_CASE("a mistake in a Godot shader is shown at its line, in its author's words") {
    const Scratch scratch;
    CHECK_THROWS_WITH(opened_canvas("void fragment() { /* one\ntwo */ COLOR.r =\n\n nowhere; }"),
                      has("a.gdshader:5") && has("nowhere") && !has("gdUser"));
    write_file("part.gdshaderinc", "\n\nfloat f() { return vec2(1.0); }");
    CHECK_THROWS_WITH(opened_canvas("#include \"part.gdshaderinc\"" + painting("vec3(f())")),
                      has("part.gdshaderinc:3") && !has("/part"));
}

TEST_CASE("a broken or unsupported Godot shader is refused with its line") {
    const Scratch scratch;
    std::string doubling = "#define M0 x x\n";
    for (int i = 1; i < 40; ++i) {
        const std::string before = " M" + std::to_string(i - 1);
        doubling += "#define M" + std::to_string(i) + before + before + "\n";
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"void fragment() {", "never closed"},
        {"uniform float a = 1.0", "expected \";\""},
        {"uniform float a; uniform int a;", "declared twice"},
        {"uniform vec2 a = 1.0;", "not of its type"},
        {"uniform float a = 1.0 / 0.0;", "not a finite number"},
        {"uniform float a = TIME;", "not a constant"},
        {"const float a = a; uniform float b = a;", "too deeply"},
        {"uniform float a[100000000];", "from 1 to"},
        {"uniform float a = " + repeated("(", 100000), "too deeply"},
        {"uniform float a = " + repeated("true ? 1.0 : ", 10000) + "0.0;", "too deeply"},
        {"varying float a[4096]; uniform float b[4096]; uniform int c;", "items in all"},
        {"#if 1", "no #endif"},
        {"#endif", "no #if"},
        {"#error stop here", "stop here"},
        {"#version 330", "unknown directive"},
        {"#define F(a) a\nF(1, 2)", "takes 1"},
        {doubling + "M39", "larger than the limit"},
        {"#include \"a.gdshader\"", "includes itself"},
        {"#include \"res://gone.gdshaderinc\"", "project.godot"},
        {"render_mode light_only;", "light_only"},
        {"uniform samplerCube s;" + painting("texture(s, vec3(1.0)).rgb"), "samplerCube"},
        {"uniform sampler2D s : hint_depth_texture;" + painting("texture(s, UV).rgb"), "depth"},
        {painting("vec3(texture_sdf(UV))"), "texture_sdf"},
    };
    for (const auto& [code, words] : cases) {
        CAPTURE(words);
        CHECK_THROWS_WITH(opened_canvas(code), has("a.gdshader:") && has(words));
    }
    write_file("b.gdshader", "shader_type sky;");
    CHECK_THROWS_WITH(opened("b.gdshader"), has("\"sky\" are not supported"));
    write_file("b.gdshader", "shader_type spatial;");
    CHECK_THROWS_WITH(opened("b.gdshader"), has("unshaded"));
    CHECK_THAT(warnings_of(canvas("void light() { LIGHT = vec4(1.0); }")), has("light()"));
}

}  // namespace
}  // namespace retrofx::test::godot
