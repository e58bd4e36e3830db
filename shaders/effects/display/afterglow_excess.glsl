#include "lib/glow.glsl"

// The light that the trail adds to the picture, which is none where nothing has moved, and the share
// of the picture's transparency that it covers. Square roots are stored, so that 8 bits are enough.
vec4 shade(vec2 uv, Params p) {
    vec4 fresh = fresh_color();
    vec4 trailed = trailed_color();
    vec3 light = to_glow(trailed.rgb) * trailed.a - to_glow(fresh.rgb) * fresh.a;
    return sqrt(max(vec4(light, (trailed.a - fresh.a) / max(1.0 - fresh.a, 1e-3)), 0.0));
}
