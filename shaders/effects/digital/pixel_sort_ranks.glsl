#include "lib/sorted_lines.glsl"

// Counts the window's keys that are lower than each of these four.
vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    int first = first_group_of_window(at.x, p.window);
    vec4 own = input_texel(at) - 0.5;
    vec4 lower = vec4(0.0);
    for (int i = 0; i < p.window / 4; ++i) {
        vec4 other = input_texel(ivec2(first + i, at.y));
        lower += step(other.x, own) + step(other.y, own) + step(other.z, own) + step(other.w, own);
    }
    return lower;
}
