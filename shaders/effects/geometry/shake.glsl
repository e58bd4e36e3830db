// `turn` is the input offset for one output pixel to the right, so it holds rotation and zoom.
vec2 shaken(vec2 uv, Params p) {
    vec2 arm = (uv - 0.5) * p.grid;
    return 0.5 + (arm.x * p.turn + arm.y * vec2(-p.turn.y, p.turn.x) - p.shift) / p.grid;
}

#define SMOOTH_WARP
vec2 input_position(vec2 uv, Params p) {
    vec2 at = shaken(uv, p);
    return p.edges == kEdgesMirror ? 1.0 - abs(1.0 - mod(at, 2.0)) : at;
}

vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    if (p.edges != kEdgesTransparent) return color;
    vec2 outside_px = (abs(shaken(uv, p) - 0.5) - 0.5) / pixel_span;
    return vec4(color.rgb, color.a * coverage(outside_px.x) * coverage(outside_px.y));
}
