#pragma once

// What the tests of the whole catalogue need to render its examples.

#include "effects/catalog.h"
#include "io/pending_file.h"
#include "support/render/render.h"
#include "support/scratch.h"

namespace retrofx::test {

/// A folder with the files that examples name.
struct ExampleFiles : Scratch {
    ExampleFiles() {
        write_file("film.cube", "LUT_1D_SIZE 2\n0.1 0 0.2\n1 0.9 0.8\n");
        write_file(
            "ripple.glsl",
            "vec2 input_position(vec2 uv, Params p) { return uv + 0.1 * sin(9.0 * uv.yx); }\n"
            "vec4 shade(vec2 uv, Params p) { return input_color(); }\n");
        write_file("stripes.glsl",
                   "vec4 shade(vec2 uv, Params p) { return vec4(fract(4.0 * uv), 0.5, 1.0); }\n");
        write_file("level.tmx", R"(<map width="2" height="1" tilewidth="8" tileheight="12">
            <tileset firstgid="1" tilewidth="8" tileheight="12"><image source="frames/0.png"/><tile id="0"><animation>
            <frame tileid="0" duration="400"/><frame tileid="1" duration="400"/></animation></tile></tileset>
            <layer width="2" height="1"><data encoding="csv">1,2</data></layer></map>)");
        write_file(
            "hero.json",
            R"({"animations": {"walk": ["a", "b", "a", "b", "a", "b", "a", "b", "a", "b", "a", "b", "a", "b", "a", "b", "a", "b"]},
            "meta": {"image": "frames/0.png"}, "frames": {
            "a": {"frame": {"x": 0, "y": 0, "w": 8, "h": 12}}, "b": {"frame": {"x": 8, "y": 0, "w": 8, "h": 12}}}})");
        write_file("lines.srt", "1\n00:00:00,000 --> 00:00:02,000\nA LONG ROAD\n");
        for (int i = 0; i < 30; ++i) {
            confetti({16, 12}, i).save_png("frames/" + std::to_string(i) + ".png");
        }
    }
};

inline std::string as_source(const std::string& source) {
    return R"({"input": "builtin:harbor.mp4", "chains": {"atlas": {"source": {"type": "test_card"}}}, "source": )" +
           source + '}';
}

inline std::string on_card(const std::string& effects) {
    return chain(R"({"type": "test_card"})", effects);
}

inline bool is_audio(const effects::Entry& effect) {
    const effects::EffectSpec* spec = effects::find_in(effects::effect_catalog(), effect.name);
    return spec != nullptr && spec->is_audio;
}

inline bool reshapes(const effects::Entry& effect) {
    const effects::EffectSpec* spec = effects::find_in(effects::effect_catalog(), effect.name);
    return spec != nullptr && spec->reshape;
}

}  // namespace retrofx::test
