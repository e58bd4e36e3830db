#include "lib/perception.glsl"

// Keeps the nearest colour so far. The cost is the squared distance, minus a term common to all.
void consider(vec3 wanted, vec3 place, int rgb, inout float min_cost, inout int nearest) {
    vec3 slope = -2.0 * place;
    float cost = dot(place, place) + slope.x * wanted.x + slope.y * wanted.y + slope.z * wanted.z;
    nearest = cost < min_cost ? rgb : nearest;
    min_cost = cost < min_cost ? cost : min_cost;
}

#define CONSIDER(place, rgb) consider(wanted, place, rgb, min_cost, nearest);

vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    vec3 wanted = p.is_ramp ? vec3(lightness(color.rgb), 0.0, 0.0) : to_oklab(color.rgb);
    float min_cost = 1e9;
    int nearest = 0;
    EACH_COLOR(CONSIDER)
    return vec4(vec3((ivec3(nearest) >> ivec3(16, 8, 0)) & 255) / 255.0, color.a);
}
