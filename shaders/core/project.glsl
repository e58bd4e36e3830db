#include "lib/perspective.glsl"

#define SMOOTH_WARP
vec2 input_position(vec2 uv, Params p) {
    return unproject(uv * kSize, p.to_u, p.to_v, p.to_w);
}

vec4 shade(vec2 uv, Params p) {
    vec2 at = input_position(uv, p);
    vec4 color = input_color();
    return vec4(color.rgb, color.a * share_inside(at, span_of(at)));
}
