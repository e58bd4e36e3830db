#include <algorithm>
#include <cmath>

#include "base/color.h"
#include "godot_support.h"

namespace retrofx::test::godot {
namespace {

const std::string kHeading = R"([gd_resource type="ShaderMaterial" format=3]
[ext_resource type="Shader" uid="uid://b1" path="res://a.gdshader" id="1_x"]
)";

/// `resources` are sections, and `values` the material's lines.
std::string material(const std::string& resources, const std::string& values) {
    write_file("m.tres", kHeading + resources + "\n[resource]\nshader = ExtResource(\"1_x\")\n" +
                             values + "\n");
    return effect("m.tres");
}

/// A material that shows the sub-resource "t".
std::string showing(const std::string& resources) {
    canvas("uniform sampler2D t : filter_nearest; void fragment() { COLOR = texture(t, UV); }");
    return material(resources, "shader_parameter/t = SubResource(\"t\")");
}

std::string noise(const std::string& of_noise, const std::string& of_texture) {
    return showing(
        "[sub_resource type=\"FastNoiseLite\" id=\"n\"]\n" + of_noise +
        "\n[sub_resource type=\"NoiseTexture2D\" id=\"t\"]\nnoise = SubResource(\"n\")\n" +
        of_texture);
}

TEST_CASE("a Godot material replaces defaults, and params replace both") {
    const Scratch scratch;
    canvas(R"(uniform float r : hint_range(0, 0.1) = 0.0; uniform float g = 0.4;
              uniform vec3 c : source_color; uniform bool on;
              void fragment() { COLOR = vec4(r, g, c.b, on ? 1.0 : 0.0); })");
    const std::string file = material("", R"(shader_parameter/r = 0.2
        shader_parameter/g = null
        shader_parameter/c = Color(0, 0, 6e-1, 1)
        shader_parameter/on = true
        shader_parameter/long_gone = Array[int]([1, 2]))");
    CHECK_THAT(drawn(file), is_all({0.2, 0.4, 0.6}));
    CHECK_THAT(drawn(effect("a.gdshader", R"("material": "m.tres", "params": {"g": 1})")),
               is_all({0.2, 1, 0.6}));
}

TEST_CASE("a Godot material's arrays and transforms reach the shader") {
    const Scratch scratch;
    canvas(R"(uniform vec3 colors[2]; uniform mat3 basis; uniform mat4 place; uniform bvec2 flags;
              void fragment() {
                  COLOR = vec4(colors[1].r, basis[1].x, place[3].y, flags.y && !flags.x ? 1.0 : 0.0);
              })");
    CHECK_THAT(drawn(material("", R"(
        shader_parameter/colors = PackedColorArray(0, 0, 0, 1, 0.2, 0, 0, 1)
        shader_parameter/basis = Basis(1, 0.4, 0, 0, 1, 0, 0, 0, 1)
        shader_parameter/place = Transform2D(1, 0, 0, 1, 0, 0.6)
        shader_parameter/flags = 2)")),
               is_all({0.2, 0.4, 0.6}));
}

TEST_CASE("a Godot 3 material may hold its shader, whose lines are the file's") {
    const Scratch scratch;
    const auto holding = [](const std::string& green) {
        write_file("m.tres", R"([gd_resource type="ShaderMaterial" load_steps=2 format=2]
[sub_resource type="Shader" id=1]
code = "shader_type canvas_item; // A \"quote\"
uniform vec2 v;
void fragment() { COLOR.rg = vec2(v.y, )" +
                                 green + R"(); }"
[resource]
shader = SubResource( 1 )
shader_param/v = Vector2( 0, 0.2 ))");
        return effect("m.tres");
    };
    CHECK_THAT(drawn(holding("0.4")), is_all({0.2, 0.4, 1}));
    CHECK_THROWS_WITH(drawn(holding("nowhere")), has("m.tres:5"));
}

TEST_CASE("of a Godot scene's materials, the one with the shader gives the values") {
    const Scratch scratch;
    canvas("uniform float level; void fragment() { COLOR = vec4(vec3(level), 1.0); }");
    write_file("s.tscn", R"([gd_scene format=3]
[ext_resource type="Shader" path="res://other.gdshader" id="1"]
[ext_resource type="Shader" path="res://a.gdshader" id="2"]
[sub_resource type="ShaderMaterial" id="a"]
shader = ExtResource("1")
shader_parameter/level = 0.8
[sub_resource type="ShaderMaterial" id="b"]
shader = ExtResource("2")
shader_parameter/level = 0.2
[node name="Root" type="Node2D" groups=["x"]]
path = NodePath("a/b:c")
name = &"x")");
    CHECK_THAT(drawn(effect("a.gdshader", R"("material": "s.tscn")")), is_all(grey(0.2)));
}

TEST_CASE("global Godot uniforms come from project.godot") {
    const Scratch scratch;
    write_file("project.godot",
               "config_version=5\n[shader_globals]\n\ntint={\n\"type\": \"color\","
               "\n\"value\": Color(0.2, 0.4, 0.6, 1)\n}\n");
    CHECK_THAT(drawn(canvas("global uniform vec4 tint; void fragment() { COLOR = tint; }")),
               is_all({0.2, 0.4, 0.6}));
}

TEST_CASE("a Godot 3 material's image is sampled as its .import file says") {
    const Scratch scratch;
    const Pixels image = confetti(kSize, 5);
    image.save_png("skin.png");
    write_file("skin.png.import", "[params]\nflags/repeat=1\nflags/filter=false\n");
    canvas("uniform sampler2D t : hint_albedo; void fragment() { COLOR = texture(t, UV + 1.03); }");
    const std::string file = material(R"([ext_resource path="res://skin.png" type="Texture" id=2])",
                                      "shader_param/t = ExtResource( 2 )");
    CHECK_THAT(drawn(file), MatchesImage(image));
    std::filesystem::remove("skin.png");
    CHECK_THROWS_WITH(drawn(file), has("cannot find \"res://skin.png\"") && has("params"));
    image.save_png("other.png");
    const std::string given =
        R"("params": {"t": {"source": "other.png", "filter": "nearest", "wrap": "repeat"}})";
    CHECK_THAT(drawn(effect("m.tres", given)), MatchesImage(image));
}

TEST_CASE("Godot's gradient and curve textures are made") {
    const Scratch scratch;
    const std::string gradient = R"([sub_resource type="Gradient" id="g"]
        offsets = PackedFloat32Array(1, 0.5)
        colors = PackedColorArray(0, 0, 1, 1, 1, 0, 0, 1)
        [sub_resource type="GradientTexture2D" id="t"]
        gradient = SubResource("g")
        width = 8
        height = 6
    )";
    const auto ramp = [](double offset) {
        return mix({1, 0, 0}, {0, 0, 1}, std::clamp(2 * offset - 1, 0.0, 1.0));
    };
    CHECK_THAT(drawn(showing(gradient)),
               MatchesImage(Pixels::of(kSize, [&](int x, int) { return ramp(x / 7.0); })));
    CHECK_THAT(
        drawn(showing(gradient + "fill = 1\nfill_from = Vector2(0, 1)\nfill_to = Vector2(1, 1)")),
        MatchesImage(Pixels::of(kSize, [&](int x, int y) {
            return ramp(length({x / 7.0, y / 5.0 - 1}));
        })));

    const std::string square = R"([sub_resource type="Curve" id="c"]
        _data = [Vector2(0, 0), 0.0, 0.0, 0, 0, Vector2(1, 1), 2.0, 0.0, 0, 0]
        [sub_resource type="CurveTexture" id="t"]
        width = 8
        curve = SubResource("c"))";
    CHECK_THAT(drawn(showing(square)),
               MatchesImage(Pixels::of(kSize, [](int x, int) { return grey(x * x / 64.0); })));
}

TEST_CASE("a seamless Godot noise texture spans 0 to 1, and tiles") {
    const Scratch scratch;
    const auto step_across_edge = [](const std::string& seamless) {
        const Pixels tile = render_effect(
            noise("frequency = 0.03\nfractal_type = 0", "width = 64\nheight = 64\n" + seamless),
            Pixels({64, 64}));
        const auto [darkest, lightest] = std::ranges::minmax(tile.all(), {}, &Rgba::r);
        CHECK(lightest.r - darkest.r > 0.9);
        double max = 0;
        for (int i = 0; i < 64; ++i) {
            max = std::max({max, std::abs(tile.at(0, i).r - tile.at(63, i).r),
                            std::abs(tile.at(i, 0).r - tile.at(i, 63).r)});
        }
        return max;
    };
    CHECK(step_across_edge("seamless = true") < 0.2);
    CHECK(step_across_edge("") > 0.4);
}

TEST_CASE("a Godot gradient may blend in Oklab") {
    const Scratch scratch;
    // The lightness of a grey in Oklab is the cube root of its light.
    const auto expected = [](int x, int) { return grey(to_encoded(std::pow(x / 7.0, 3))); };
    CHECK_THAT(drawn(showing(R"([sub_resource type="Gradient" id="g"]
        interpolation_color_space = 2
        [sub_resource type="GradientTexture1D" id="t"]
        gradient = SubResource("g")
        width = 8)")),
               MatchesImage(Pixels::of(kSize, expected)));
}

TEST_CASE("a Godot sampler gets the whole image of an AtlasTexture or a CanvasTexture") {
    const Scratch scratch;
    const Pixels image = confetti(kSize, 5);
    image.save_png("skin.png");
    const std::string external = R"([ext_resource type="Texture2D" path="res://skin.png" id="s"])";
    CHECK_THAT(drawn(showing(external + R"([sub_resource type="AtlasTexture" id="t"]
        atlas = ExtResource("s")
        region = Rect2(0, 0, 2, 2))")),
               MatchesImage(image));
    CHECK_THAT(drawn(showing(external + R"([sub_resource type="CanvasTexture" id="t"]
        diffuse_texture = ExtResource("s"))")),
               MatchesImage(image));
}

TEST_CASE("a Godot resource may hold an image's pixels") {
    const Scratch scratch;
    const auto holding = [](const std::string& format, const std::string& bytes) {
        return showing(R"([sub_resource type="Image" id="i"]
            data = {"data": PackedByteArray()" +
                       bytes + R"(), "format": ")" + format + R"(", "width": 2, "height": 1}
            [sub_resource type="ImageTexture" id="t"]
            image = SubResource("i"))");
    };
    const auto halves = [](Rgba left, Rgba right) {
        return follows([=](Vec2 uv, Rgba) { return uv.x < 0.5 ? left : right; });
    };
    CHECK_THAT(drawn(holding("RGB8", "51, 102, 153, 255, 0, 0")),
               halves({0.2, 0.4, 0.6}, {1, 0, 0}));
    CHECK_THAT(drawn(holding("LumAlpha8", R"("M//MZg==")")),
               halves(grey(0.2), {0.8, 0.8, 0.8, 0.4}));
    CHECK_THROWS_WITH(drawn(holding("RGBA8", "1, 2, 3, 4")), has("does not fit"));
}

TEST_CASE("a Godot 4 material's image is imported as its .import file says") {
    const Scratch scratch;
    Pixels::of({2, 2}, [](int x, int) { return Rgba{1.0 * x, 1, 0.6, 0.4}; }).save_png("skin.png");
    canvas(R"(uniform sampler2D t : filter_nearest_mipmap;
              void fragment() { COLOR = vec4(textureLod(t, vec2(0.75), 1.0).rgb, 1.0); })");
    const std::string file =
        material(R"([ext_resource path="res://skin.png" type="Texture2D" id=2])",
                 "shader_parameter/t = ExtResource(2)");
    write_file("skin.png.import", "[params]\nmipmaps/generate=true\n");
    CHECK_THAT(drawn(file), is_all({0.5, 1, 0.6}));
    write_file("skin.png.import", "[params]\nmipmaps/generate=false\nprocess/premult_alpha=true\n");
    CHECK_THAT(drawn(file), is_all({0.4, 0.4, 0.24}));
    write_file("skin.png.import",
               "[params]\nmipmaps/generate=false\nprocess/normal_map_invert_y=true\n");
    CHECK_THAT(drawn(file), is_all({1, 0, 0.6}));
}

TEST_CASE("what a Godot material cannot give is named") {
    const Scratch scratch;
    CHECK_THAT(warnings_of(showing(R"([sub_resource type="MeshTexture" id="t"])")),
               has("m.tres:6") && has("MeshTexture is not supported"));
    CHECK_THAT(warnings_of(noise("noise_type = 2", "")), has("only imitated") && !has("unbound"));
    canvas("uniform vec2 v;");
    CHECK_THAT(warnings_of(material("", "shader_parameter/v = \"text\"")), has("not a vec2"));
    CHECK_THAT(warnings_of(material("", "next_pass = SubResource(\"x\")")), has("next_pass"));
}

TEST_CASE("a broken Godot material is refused with its line") {
    const Scratch scratch;
    CHECK_THROWS_WITH(drawn(showing("")), has("m.tres:6") && has("no SubResource"));
    CHECK_THROWS_WITH(drawn(noise("", "width = 1e9")), has("m.tres:") && has("cannot be made"));
    CHECK_THROWS_WITH(drawn(noise("seed = \"x\"", "")), has("m.tres:4") && has("must be a number"));
    CHECK_THROWS_WITH(drawn(material("", "a = Color(1, 2")),
                      has("m.tres:") && has("end of the file"));
    CHECK_THROWS_WITH(drawn(material("", "a = \"cut")), has("m.tres:6") && has("never closed"));
    CHECK_THROWS_WITH(drawn(material("", "a = " + std::string(100000, '['))), has("too deeply"));
    write_file("m.tres", "[gd_resource type=\"Theme\" format=3]\n[resource]\n");
    CHECK_THROWS_WITH(drawn(effect("m.tres")), has("no ShaderMaterial"));
}

TEST_CASE("a Godot material that sets none of the shader's uniforms gets a warning") {
    const Scratch scratch;
    canvas("uniform float gain = 1.0;");
    const std::string stray = "shader_parameter/gone = 2.0\n";
    CHECK_THAT(warnings_of(material("", stray)), has("m.tres:4: none of") && has("gone"));
    CHECK(warnings_of(material("", stray + "shader_parameter/gain = 2.0")).empty());
    CHECK(warnings_of(material("", "")).empty());
}

}  // namespace
}  // namespace retrofx::test::godot
