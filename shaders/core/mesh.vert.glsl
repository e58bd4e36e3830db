#version 330 core

layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 detail;
uniform vec4 values[1];  // The target's size.
out vec4 mesh_color, mesh_detail;

void main() {
    gl_Position = vec4(2.0 * position / values[0].xy - 1.0, 0.0, 1.0);
    mesh_color = color;
    mesh_detail = detail;
}
