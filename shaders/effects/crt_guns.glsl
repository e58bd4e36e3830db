#include "lib/color.glsl"

vec4 light_at(vec2 uv) {
    vec4 color = input_color(uv);
    return premultiply(vec4(to_linear(color.rgb), color.a));
}

// The three beams meet at the centre of the screen, and part as they are bent away from it.
vec4 shade(vec2 uv, Params p) {
    vec2 error = (2.0 * uv - 1.0) * p.convergence / p.grid.x;
    vec4 red = light_at(uv - error);
    vec4 green = light_at(uv);
    vec4 blue = light_at(uv + error);
    return unpremultiply(vec4(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a))));
}
