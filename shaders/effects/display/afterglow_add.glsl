#include "lib/color.glsl"

vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    vec4 root = excess_color(excess_uv);
    vec4 light = vec4(to_light(color.rgb) * color.a, color.a) + root * root;
    light = unpremultiply(min(light, 1.0));
    return vec4(from_light(light.rgb), light.a);
}
