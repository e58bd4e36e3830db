#include "lib/color.glsl"

// The quad texture holds the colour that host_over_backdrop() returned.
vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    vec4 quad = quad_texel(p.flips ? ivec2(at.x, int(kSize.y) - 1 - at.y) : at);
    vec3 color = premultiply(backdrop_color()).rgb;
    if (p.is_light) color = to_linear(color);
    if (p.multiplies) {
        color *= 1.0 - quad.rgb;
    } else {
        color = color * (1.0 - quad.a) + (p.subtracts ? -quad.rgb : quad.rgb);
    }
    return vec4(p.is_light ? to_encoded(color) : color, 1.0);
}
