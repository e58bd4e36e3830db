#include "lib/color.glsl"

vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    return vec4(to_linear(color.rgb), color.a);
}
