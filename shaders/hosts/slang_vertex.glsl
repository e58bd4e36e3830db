// Appended to the author's vertex stage. Flipping the quad here, and not in MVP, keeps the top at y
// = -1 for shaders that read gl_Position back.
#undef main
layout(set = 1, binding = 0) uniform RetrofxTarget {
    float retrofx_y_sign;
};

void main() {
    vertex_stage_main();
    gl_Position.y *= retrofx_y_sign;
}
