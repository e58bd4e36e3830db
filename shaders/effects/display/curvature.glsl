#include "lib/glass.glsl"

#define SMOOTH_WARP
vec2 input_position(vec2 uv, Params p) {
    return through_glass(uv, p.amount, p.border);
}

vec4 shade(vec2 uv, Params p) {
    if (!p.border) return input_color();

    vec2 at_px = (input_position(uv, p) - 0.5) * kSize;
    float radius_px = p.corner_radius * kSize.y / p.grid.y;
    float inside = coverage(outside_rounded_box(at_px, 0.5 * kSize, radius_px));
    return unpremultiply(mix(premultiply(p.border_color), premultiply(input_color()), inside));
}
