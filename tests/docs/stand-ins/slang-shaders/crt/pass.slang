#version 450
#pragma parameter CURVATURE "Curvature" 1.0 0.0 1.0 1.0
layout(set = 0, binding = 0, std140) uniform UBO { mat4 MVP; float CURVATURE; };
#pragma stage vertex
layout(location = 0) in vec4 Position;
void main() { gl_Position = MVP * Position; }
#pragma stage fragment
layout(location = 0) out vec4 FragColor;
void main() { FragColor = vec4(CURVATURE); }
