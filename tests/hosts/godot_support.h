#pragma once

#include <string>

#include "io/pending_file.h"
#include "support/render/render.h"
#include "support/scratch.h"

namespace retrofx::test::godot {

constexpr Size kSize{8, 6};

/// The effect that runs a file. `keys` are more of its members.
inline std::string effect(const std::string& path, const std::string& keys = "") {
    return R"({"type": "shader", "path": ")" + path + "\"" + (keys.empty() ? "" : ", ") + keys +
           "}";
}

inline std::string canvas(const std::string& code, const std::string& keys = "") {
    write_file("a.gdshader", "shader_type canvas_item;\n" + code);
    return effect("a.gdshader", keys);
}

inline std::string spatial(const std::string& code, const std::string& keys = "") {
    write_file("a.gdshader", "shader_type spatial; render_mode unshaded;\n" + code);
    return effect("a.gdshader", keys);
}

inline Pixels drawn(const std::string& effects) {
    return render_effect(effects, confetti(kSize));
}

inline MatchesImage is_all(Rgba color) {
    return MatchesImage(Pixels(kSize, color));
}

/// `color` takes a position from 0 to 1, and the pixel that drawn() has there.
template <typename Function>
MatchesImage follows(Function color, Tolerance tolerance = {}) {
    const Pixels input = confetti(kSize);
    return MatchesImage(
        Pixels::of(kSize, [&](int x, int y) { return color(input.uv(x, y), input.at(x, y)); }),
        tolerance);
}

/// One to a line.
inline std::string warnings_of(const std::string& effects) {
    std::string all;
    for (const std::string& each : warnings_for(chain(R"({"type": "color"})", effects))) {
        all += each + '\n';
    }
    return all;
}

}  // namespace retrofx::test::godot
