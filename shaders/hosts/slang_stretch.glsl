#version 450
// The pass that RetroArch adds to bring a scaled last pass to the viewport.

#pragma stage vertex
layout(location = 0) in vec2 corner;
layout(location = 0) out vec2 uv;

void main() {
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
    uv = corner;
}

#pragma stage fragment
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(set = 0, binding = 1) uniform sampler2D Source;

void main() {
    color = texture(Source, uv);
}
