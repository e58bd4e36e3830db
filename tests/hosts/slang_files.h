#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "support/render/render.h"
#include "support/scratch.h"

namespace retrofx::test::slang {

inline void write(const std::filesystem::path& path, const std::string& text) {
    if (path.has_parent_path()) create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << text;
}

/// What a shader has besides its colour.
struct Parts {
    std::string head;      ///< From line 2.
    std::string uniforms;  ///< Members of the block `u`.
    std::string samplers = "Source";
};

/// `color` is an expression, which may use `uv`.
inline std::string shader(const std::string& color, const Parts& parts = {}) {
    return "#version 450\n" + parts.head + "\nlayout(binding = 0) uniform UBO { mat4 MVP; " +
           parts.uniforms + R"( } u;
#pragma stage vertex
layout(location = 0) in vec4 Position;
layout(location = 1) in vec2 TexCoord;
layout(location = 0) out vec2 coordinate;
layout(location = 1) out vec2 clip;
void main() { gl_Position = u.MVP * Position; coordinate = TexCoord; clip = gl_Position.xy; }
#pragma stage fragment
layout(location = 0) in vec2 uv;
layout(location = 1) in vec2 position;
#ifndef color_type
#define color_type vec4
#endif
layout(location = 0) out color_type color;
layout(binding = 1) uniform sampler2D )" +
           parts.samplers + ";\nvoid main() { color = " + color + "; }\n";
}

/// A working folder that starts with copy.slang.
struct Folder : Scratch {
    Folder() { write("copy.slang", shader("texture(Source, uv)")); }
};

inline std::string effect(const std::string& path, const std::string& params = "") {
    return R"({"type": "shader", "path": ")" + path + R"(", "params": {)" + params + "}}";
}

/// Draws a preset from its text.
inline Pixels drawn(const std::string& preset, const Pixels& input, const std::string& size = "",
                    FrameIndex frame = 0) {
    write("a.slangp", preset);
    return render_effect(effect("a.slangp"), input, frame,
                         {.size = size.empty() ? to_string(input.size()) : size});
}

}  // namespace retrofx::test::slang
