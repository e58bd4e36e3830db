#include "lib/color.glsl"

// The light that the trail adds to the picture, which is none where nothing has moved. Its square
// root is stored, so that 8 bits are enough.
vec4 shade(vec2 uv, Params p) {
    vec4 fresh = fresh_color();
    vec4 light = vec4(to_light(fresh.rgb) * fresh.a, fresh.a);
    return sqrt(max(p.strength * trail_color() - light, 0.0));
}
