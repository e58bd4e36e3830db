#version 450
layout(location = 0) in vec2 corner;
out vec2 retrofx_uv;

// A transition's origin is at the bottom, and row 0 of a texture is the top.
void main() {
    retrofx_uv = vec2(corner.x, 1.0 - corner.y);
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}
