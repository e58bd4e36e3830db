#include "lib/glow.glsl"

vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    vec4 root = excess_color(excess_uv);
    vec4 excess = root * root;
    vec3 light = to_glow(color.rgb) * color.a + excess.rgb;
    vec4 sum = unpremultiply(vec4(light, color.a + excess.a * (1.0 - color.a)));
    return vec4(from_glow(min(sum.rgb, 1.0)), sum.a);
}
