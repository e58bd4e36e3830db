#include "lib/sorted_lines.glsl"

// A key orders pixels by their run, then their brightness, and then their position. A pixel that
// stays in place starts a run, and is its darkest.
vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    int first = first_group_of_window(at.x, p.window);
    float earlier = 0.0;
    for (int i = 0; i < p.window / 4; ++i) {
        float starts = dot(step(input_texel(ivec2(first + i, at.y)), vec4(0.5)), vec4(1.0));
        earlier += first + i < at.x ? starts : 0.0;
    }
    vec4 levels = input_texel(at);
    vec4 own = step(levels, vec4(0.5));
    vec4 runs = earlier + own + vec4(0.0, own.x, own.x + own.y, own.x + own.y + own.z);
    return (256.0 * runs + levels) * 128.0 + places_in_window(at.x, p.window);
}
