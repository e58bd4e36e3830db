#include "lib/sorted_lines.glsl"

// Finds the pixel whose rank is each of these four places, and returns how far along it is from there.
vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    int first = first_group_of_window(at.x, p.window);
    vec4 own = places_in_window(at.x, p.window);
    vec4 origin = own;
    for (int i = 0; i < p.window / 4; ++i) {
        vec4 ranks = input_texel(ivec2(first + i, at.y));
        for (int k = 0; k < 4; ++k) origin = mix(origin, vec4(4 * i + k), equal(vec4(ranks[k]), own));
    }
    return origin - own;
}
