// The hosts of plain GLSL, GameMaker and LÖVE, and the example shader for Godot.

#include "io/pending_file.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

std::string hosted(const std::string& path, const std::string& params = "{}") {
    return R"({"type": "shader", "path": ")" + path + R"(", "params": )" + params + '}';
}

}  // namespace

TEST_CASE_METHOD(Scratch,
                 "a plain shader has its origin at the bottom, and glslViewer's uniforms") {
    write_file("lib/half.glsl",
               "#include \"half.glsl\"\nfloat halved(float x) { return x / 2.0; }\n");
    write_file("a.frag", R"(#version 300 es
        precision mediump float;
        #include "lib/half.glsl"
        #include "lib/half.glsl"
        uniform sampler2D u_tex0;
        uniform vec2 u_resolution, u_tex0Resolution;
        uniform float u_time;
        in vec2 v_texcoord;
        layout(location = 0) out vec4 color;
        void main() {
            color = vec4(texture(u_tex0, v_texcoord).r, gl_FragCoord.y / u_resolution.y, halved(u_time) + 1.0 / u_tex0Resolution.x, 1.0);
        })");
    const Pixels input = confetti({8, 6});
    CHECK_THAT(render_effect(hosted("a.frag"), input, 30),
               MatchesImage(Pixels::of(input.size(), [&](int x, int y) {
                   return Rgba{input.at(x, y).r, 1 - input.uv(x, y).y, 0.625};
               })));
}

TEST_CASE_METHOD(Scratch, "a plain shader's double buffer holds its previous frame") {
    write_file("a.frag", R"(uniform sampler2D u_doubleBuffer0;
        void main() {
            vec4 before = texture2D(u_doubleBuffer0, vec2(0.5));
        #ifdef DOUBLE_BUFFER_0
            gl_FragColor = before + 0.1;
        #else
            gl_FragColor = vec4(before.rgb, 1.0);
        #endif
        })");
    CHECK_THAT(render_effect(hosted("a.frag"), Pixels({2, 2}), 3),
               MatchesImage(Pixels({2, 2}, grey(0.4))));
}

TEST_CASE_METHOD(Scratch,
                 "a GameMaker shader runs with its vertex shader, in two files or in one") {
    const std::string vertex =
        R"(attribute vec3 in_Position; attribute vec4 in_Colour; attribute vec2 in_TextureCoord;
        varying vec2 v_vTexcoord, v_place; varying vec4 v_vColour;
        void main() {
            gl_Position = gm_Matrices[MATRIX_WORLD_VIEW_PROJECTION] * vec4(in_Position, 1.0);
            v_vTexcoord = in_TextureCoord; v_vColour = in_Colour; v_place = in_Position.xy;
        })";
    const std::string fragment = R"(varying vec2 v_vTexcoord, v_place; varying vec4 v_vColour;
        uniform float u_levels[2]; uniform vec2 u_texel;
        void main() { #region colour
            gl_FragColor = v_vColour * vec4(texture2D(gm_BaseTexture, v_vTexcoord).b, v_place.y * u_texel.y, u_levels[1], 1.0);
        #endregion
        })";
    write_file("a.vsh", vertex);
    write_file("a.fsh", fragment);
    write_file("b.shader",
               vertex +
                   "//######################_==_YOYO_SHADER_MARKER_==_######################@~" +
                   fragment);
    const Pixels input = confetti({8, 6});
    const Pixels expected = Pixels::of(input.size(), [&](int x, int y) {
        return Rgba{input.at(x, y).b, input.uv(x, y).y, 0.2};
    });
    for (const char* file : {"a.fsh", "b.shader"})
        CHECK_THAT(render_effect(hosted(file, R"({"u_levels": [0, 0.2]})"), input),
                   MatchesImage(expected));
    CHECK_THAT(warnings_for(chain(R"({"type": "color"})", hosted("a.fsh"))).at(0),
               has("with --set: u_levels"));

    write_file("a.vsh", "void main() {\n  gl_Position = missing;\n}");
    CHECK_THROWS_WITH(render_effect(hosted("a.fsh"), input), has("a.vsh:2"));
}

TEST_CASE_METHOD(Scratch,
                 "a LÖVE shader has its defaults, its vertex stage and its origin at the top") {
    write_file("a.glsl", R"(extern number gain = 0.5; extern number time;
        varying float down;
        #ifdef VERTEX
        vec4 position(mat4 transform, vec4 at) { down = at.y / love_ScreenSize.y; return transform * at; }
        #endif
        #ifdef PIXEL
        vec4 effect(vec4 color, Image texture, vec2 uv, vec2 px) {
            return color * vec4(gain * Texel(texture, uv).r, down, time * px.x / 8.0, 1.0);
        }
        #endif)");
    const Pixels input = confetti({8, 6});
    const auto expected = [&](double gain, double time) {
        return MatchesImage(Pixels::of(input.size(), [&](int x, int y) {
            return Rgba{gain * input.at(x, y).r, input.uv(x, y).y, time * input.uv(x, y).x};
        }));
    };
    CHECK_THAT(render_effect(hosted("a.glsl"), input, 15), expected(0.5, 0.5));
    CHECK_THAT(render_effect(hosted("a.glsl", R"({"gain": 1, "time": 0.2})"), input, 15),
               expected(1, 0.2));
}

TEST_CASE_METHOD(Scratch, "the example shader for Godot animates a texture as monitor does") {
    const Pixels texture = render(R"({"size": [240, 160], "source": {"type": "panel"}})");
    for (const std::string keys :
         {R"("alert": 0)", R"("alert": 0.6, "ghost": 0.5, "ghost_offset": [0.01, -0.004])"}) {
        for (const FrameIndex frame : {7, 44}) {
            CAPTURE(keys, frame);
            CHECK_THAT(
                render_effect(
                    hosted(RETROFX_SOURCE_DIR "/examples/monitor.gdshader", '{' + keys + '}'),
                    texture, frame),
                MatchesImage(render_effect(R"({"type": "monitor", )" + keys + '}', texture, frame),
                             {.worst = 2.01 * kStep}));
        }
    }
}

TEST_CASE_METHOD(Scratch, "only a .fs file with ISF's names is an ISF shader without its header") {
    const std::string named =
        "const float RENDERSIZE = 1.0; void main() { gl_FragColor = vec4(RENDERSIZE); }";
    write_file("a.frag", named);
    write_file("a.fs", named);
    write_file("b.fs", "void main() { gl_FragColor = vec4(1.0); }");
    for (const char* file : {"a.frag", "b.fs"})
        CHECK_THAT(render_effect(hosted(file), confetti({2, 2})),
                   MatchesImage(Pixels({2, 2}, {1, 1, 1})));
    CHECK_THROWS_WITH(render_effect(hosted("a.fs"), confetti({2, 2})), has("an ISF shader starts"));
}

}  // namespace retrofx::test
