#include "lib/perspective.glsl"
#include "lib/sharp.glsl"

vec4 read(vec2 at, vec2 span, Params p) {
    at = clamp(at, 0.0, 1.0);
    if (p.is_nearest) return input_texel(ivec2(at * input_size));
    return input_color(p.is_linear ? at : sharp_uv(at, input_size, span));
}

vec4 shade(vec2 uv, Params p) {
    vec2 at = unproject(uv * kSize, p.to_u, p.to_v, p.to_w);
    vec2 across = dFdx(at);
    vec2 down = dFdy(at);
    vec2 span = span_of(at);

    vec4 sum = vec4(0.0);
    for (int y = 0; y < p.taps; ++y) {
        for (int x = 0; x < p.taps; ++x) {
            vec2 within = (vec2(x, y) + 0.5) / float(p.taps) - 0.5;
            sum += premultiply(read(at + within.x * across + within.y * down, span, p));
        }
    }
    vec4 color = unpremultiply(sum / float(p.taps * p.taps));
    return vec4(color.rgb, color.a * share_inside(at, span));
}
