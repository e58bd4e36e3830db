#include "lib/glow.glsl"

vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    vec4 glow = min(p.strength * glow_color(glow_uv), 1.0);
    vec4 light = vec4(to_glow(color.rgb) * color.a, color.a);

    // Screened rather than added, so that bright colours keep their hue instead of clipping.
    vec4 sum = unpremultiply(light + glow * (1.0 - light));
    return vec4(from_glow(sum.rgb), sum.a);
}
