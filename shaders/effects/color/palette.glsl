#include "lib/palette.glsl"
#include "lib/perception.glsl"

#define CONSIDER(place, rgb) consider(wanted, place, rgb, min_cost, nearest);

vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    vec3 wanted = p.is_ramp ? vec3(lightness(color.rgb), 0.0, 0.0) : to_oklab(color.rgb);
    float min_cost = 1e9;
    int nearest = 0;
    EACH_COLOR(CONSIDER)
    return vec4(unpack_rgb(nearest), color.a);
}
