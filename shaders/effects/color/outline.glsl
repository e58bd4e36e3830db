#include "lib/color.glsl"

// The largest difference in a channel, if the neighbour is the lighter of the two.
float step_up(vec3 here, ivec2 at) {
    vec4 other = input_texel(at);
    vec3 gap = abs(other.rgb - here) * other.a;
    return luma(other.rgb) > luma(here) ? max(gap.r, max(gap.g, gap.b)) : 0.0;
}

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    vec4 color = input_texel(at);
    float across = max(step_up(color.rgb, at + ivec2(1, 0)), step_up(color.rgb, at - ivec2(1, 0)));
    float down = max(step_up(color.rgb, at + ivec2(0, 1)), step_up(color.rgb, at - ivec2(0, 1)));
    float line = smoothstep(0.5 * p.threshold, 1.5 * p.threshold, max(across, down));
    return vec4(color.rgb * (1.0 - p.strength * line), color.a);
}
