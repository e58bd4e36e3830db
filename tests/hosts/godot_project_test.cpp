#include <filesystem>
#include <string>

#include "godot_support.h"
#include "io/input_log.h"
#include "io/root.h"

namespace retrofx::test::godot {
namespace {

namespace fs = std::filesystem;

struct InProject : Scratch {
    InProject() { write_file("project.godot", "config_version=5\n"); }

    static void write_grey_shader(const std::string& path, const std::string& level,
                                  const std::string& uid) {
        write_file(path, "shader_type canvas_item; void fragment() { COLOR = vec4(vec3(" + level +
                             "), 1.0); }");
        write_file(path + ".uid", uid + "\r\n");
    }

    static std::string material_naming(const std::string& uid, const std::string& path) {
        write_file("m.tres", R"([gd_resource type="ShaderMaterial" format=3]
            [ext_resource type="Shader" uid=")" +
                                 uid + R"(" path=")" + path + R"(" id="1"]
            [resource]
            shader = ExtResource("1"))");
        return effect("m.tres");
    }
};

TEST_CASE_METHOD(InProject, "a Godot resource is found by its ID, and then by its path") {
    write_grey_shader("old.gdshader", "0.2", "uid://old");
    write_grey_shader("fx/new.gdshader", "0.6", "uid://new");
    CHECK_THAT(drawn(material_naming("uid://new", "res://gone.gdshader")), is_all(grey(0.6)));
    CHECK_THAT(drawn(material_naming("uid://new", "res://old.gdshader")), is_all(grey(0.6)));
    CHECK_THAT(drawn(material_naming("uid://none", "res://old.gdshader")), is_all(grey(0.2)));
    CHECK_THROWS_WITH(drawn(material_naming("uid://none", "res://gone.gdshader")),
                      has("cannot find \"res://gone.gdshader\""));

    write_grey_shader("copy/new.gdshader", "0.8", "uid://new");
    CHECK_THAT(drawn(material_naming("uid://new", "res://fx/new.gdshader")), is_all(grey(0.6)));
    const std::string moved = material_naming("uid://new", "res://gone.gdshader");
    CHECK_THROWS_WITH(drawn(moved), has("copy/new.gdshader") && has("fx/new.gdshader"));
    const std::string marker = GENERATE("copy/.gdignore", "copy/project.godot", "");
    if (marker.empty()) {
        fs::remove("copy/new.gdshader");
    } else {
        write_file(marker, "");
    }
    CHECK_THAT(drawn(moved), is_all(grey(0.6)));
}

TEST_CASE_METHOD(InProject, "Godot's includes, images, resources and globals take IDs") {
    write_file("lib/blue.gdshaderinc", "const float kBlue = 0.6;");
    write_file("lib/blue.gdshaderinc.uid", "uid://blue\n");
    Pixels({1, 1}, grey(0.2)).save_png("red.png");
    write_file("red.png.import", "[remap]\n\nimporter=\"texture\"\nuid=\"uid://red\"\n");
    write_file("art/green.tres", R"([gd_resource type="GradientTexture1D" uid="uid://green"]
        [sub_resource type="Gradient" id="g"]
        colors = PackedColorArray(0, 0.4, 0, 1, 0, 0.4, 0, 1)
        [resource]
        gradient = SubResource("g"))");
    write_file("project.godot", R"(config_version=5
        [shader_globals]
        red={"type": "sampler2D", "value": "uid://red"})");
    canvas(R"(#include "uid://blue"
        #include "lib/blue.gdshaderinc"
        global uniform sampler2D red; uniform sampler2D green;
        void fragment() { COLOR = vec4(texture(red, UV).r, texture(green, UV).g, kBlue, 1.0); })");
    write_file("m.tres", R"([gd_resource type="ShaderMaterial" format=3]
        [ext_resource type="Shader" path="res://a.gdshader" id="1"]
        [ext_resource type="Texture2D" uid="uid://green" path="res://gone.tres" id="2"]
        [resource]
        shader = ExtResource("1")
        shader_parameter/green = ExtResource("2"))");
    CHECK_THAT(drawn(effect("m.tres")), is_all({0.2, 0.4, 0.6}));
}

TEST_CASE_METHOD(InProject, "the search for a Godot ID is logged, and reads no more than it must") {
    write_grey_shader("fx/a.gdshader", "0.6", "uid://a");
    write_grey_shader("fx/b.gdshader", "0.2", "uid://b");
    write_file("level.tscn", "[gd_scene format=3]");
    fs::create_directory_symlink("..", "fx/circle");
    const auto reads = [](const std::string& effect, const std::string& file) {
        const InputLog log;
        drawn(effect);
        return log.paths().contains(file);
    };
    CHECK_FALSE(reads(material_naming("uid://a", "res://fx/a.gdshader"), "fx/b.gdshader.uid"));
    CHECK(reads(material_naming("uid://a", "res://gone.gdshader"), "fx/a.gdshader.uid"));
    CHECK_FALSE(reads(effect("m.tres"), "level.tscn"));

    const std::string waiting = material_naming("uid://c", "res://gone.gdshader");
    const InputLog log;
    CHECK_THROWS(drawn(waiting));
    const FileStamps before = log.as_now();
    write_grey_shader("later/c.gdshader", "0.4", "uid://c");
    CHECK(log.as_now() != before);
}

TEST_CASE_METHOD(InProject, "the search for a Godot ID stays inside the root") {
    write_grey_shader("outside/a.gdshader", "0.6", "uid://a");
    const fs::path outside = fs::absolute("outside");
    const InProject game;
    fs::create_directory_symlink(outside, "link");
    const std::string linked = material_naming("uid://a", "res://gone.gdshader");
    CHECK_THAT(drawn(linked), is_all(grey(0.6)));
    const Root root(".");
    CHECK_THROWS_WITH(drawn(linked), has("cannot find"));
}

TEST_CASE_METHOD(InProject, "a Godot node's instance parameters reach its shader") {
    canvas(R"(instance uniform float r = 1.0; instance uniform float g = 1.0; uniform float b = 0.6;
              void fragment() { COLOR = vec4(r, g, b, 1.0); })");
    write_file("m.tres", R"([gd_resource type="ShaderMaterial" format=3]
        [ext_resource type="Shader" path="res://a.gdshader" id="1"]
        [resource]
        shader = ExtResource("1")
        shader_parameter/g = 0.0)");
    write_file("base.tscn", R"([gd_scene format=3]
        [ext_resource type="Material" path="res://m.tres" id="1"]
        [node name="Root" type="Node2D"]
        instance_shader_parameters/r = 0.8
        [node name="Rect" type="ColorRect" parent="."]
        material = ExtResource("1")
        instance_shader_parameters/r = 0.2
        instance_shader_parameters/b = 0.0)");
    CHECK_THAT(drawn(effect("base.tscn")), is_all({0.2, 1, 0.6}));
    CHECK_THAT(drawn(effect("a.gdshader", R"("material": "base.tscn", "params": {"r": 0})")),
               is_all({0, 1, 0.6}));

    const std::string level = R"([gd_scene format=3]
        [ext_resource type="PackedScene" path="res://base.tscn" id="1"]
        [node name="Level" type="Node2D"]
        [node name="One" parent="." instance=ExtResource("1")]
        [node name="Rect" parent="One" index="0"]
        instance_shader_parameters/g = 0.4
    )";
    write_file("level.tscn", level);
    CHECK_THAT(drawn(effect("level.tscn")), is_all({0.2, 0.4, 0.6}));
    CHECK_THAT(warnings_of(effect("level.tscn")), !has("share"));
    write_file("level.tscn", level + R"([node name="Kid" type="Sprite2D" parent="One/Rect"]
        use_parent_material = true)");
    CHECK_THAT(warnings_of(effect("level.tscn")), has(R"("One/Rect" and "One/Rect/Kid" share)"));

    write_file("base.tscn", R"([gd_scene format=3]
        [ext_resource type="PackedScene" path="res://base.tscn" id="1"]
        [node name="Root" instance=ExtResource("1")])");
    CHECK_THROWS_WITH(drawn(effect("base.tscn")), has("instances itself"));
}

TEST_CASE_METHOD(InProject, "a Godot mesh's instance parameters reach its material") {
    spatial(R"(instance uniform vec4 tint : source_color, instance_index(3);
               void fragment() { ALBEDO = tint.rgb; })");
    write_file("s.tscn", R"([gd_scene format=3]
        [ext_resource type="Shader" path="res://a.gdshader" id="1"]
        [sub_resource type="ShaderMaterial" id="m"]
        shader = ExtResource("1")
        [sub_resource type="QuadMesh" id="q"]
        material = SubResource("m")
        [node name="Quad" type="MeshInstance3D"]
        mesh = SubResource("q")
        instance_shader_parameters/tint = Color(0.2, 0.4, 0.6, 1))");
    CHECK_THAT(drawn(effect("s.tscn")), is_all({0.2, 0.4, 0.6}));
}

TEST_CASE("Godot takes an array in braces wherever it takes a value") {
    const Scratch scratch;
    const std::string body = GENERATE(
        "float a[2]; a = {0.2, 0.4}; x = a[1];", "x = second({0.2, 0.4});", "x = pair()[1];",
        "x = {0.2, 0.4}[1];", "float y = {0.2, 0.4}[1]; x = y;", "x = kBox.sides[1].y;",
        "Box b = Box(1, {vec2(0.0), vec2(0.4)}, {true}); x = b.sides[1].x;",
        "Box b; b.sides = {vec2(0.4), vec2(min(0.0, 1.0))}; x = b.sides[0].x;",
        "Box b[2]; b = {kBox, kBox}; x = b[1].sides[1].y;",
        "float a[2] = {0.0, 0.0}, b[] = {second({0.0, 0.4})}; x = b[0];",
        "float a[2]; if (x > 1.0) {} else a = {0.2, 0.4}; { { x = a[1]; } {} }",
        "switch (1) { case 1: { x = pair() == {0.2, 0.4} ? 0.4 : 0.0; } }",
        "int n[3]; n = {1, 4, 2}; x = float(n[1]) / 10.0;");
    CAPTURE(body);
    CHECK_THAT(drawn(canvas(R"(struct Box { int id; highp vec2 sides[2]; bool[1] on; };
        const Box kBox = Box(1, {vec2(0.0), vec2(0.2, 0.4)}, {false});
        float second(float a[2]) { return a[1]; }
        float[2] pair() { return {0.2, 0.4}; }
        void fragment() { float x = 0.0; )" +
                            body + " COLOR = vec4(vec3(x), 1.0); }")),
               is_all(grey(0.4)));
}

}  // namespace
}  // namespace retrofx::test::godot
