#include "lib/color.glsl"

// The decayed peak of each pixel over time, as premultiplied light.
vec4 shade(vec2 uv, Params p) {
    vec4 fresh = fresh_color();
    vec4 faded = (before_color() + p.undershoot) * p.kept - p.undershoot;
    return max(vec4(to_light(fresh.rgb) * fresh.a, fresh.a), faded);
}
